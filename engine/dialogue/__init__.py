"""The conversation: what a message means where it stands, and what to say next.

`turn.take` is the way in. It reads the message (`signals`, `filling`, `routing`), changes the list of
unfinished tasks, and lets `agenda` ask or answer.
"""
