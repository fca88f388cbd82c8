"""The conversation: what a message means where it stands, and what to say next.

`turn.take` is the way in. It reads the message, changes the list of unfinished tasks, and lets `agenda` ask
or answer. By the question that each module settles:

    Is it a yes, or a wish to stop?       consent
    Does it answer the last question?     filling, placing, bare, digressions
    What else does it ask for?            routing, splitting, weighing, doubts, passages, amending
    Which values does it name?            mentions, names, slots
    What does the bot say?                agenda, asking, finishing, report

All of them go by a `scene`: the `state`, the language's `phrases` and the bundle's `knowledge`. `signals`
holds the small tests of a message that several of them share.
"""
