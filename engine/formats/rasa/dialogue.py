"""From rules, stories and forms: each intent's replies and required slots, and to-dos for the rest."""

from collections import defaultdict
from dataclasses import replace

from engine.formats import marks
from engine.formats.draft import Draft
from engine.formats.rasa import buttons
from engine.formats.rasa.project import Flow, Project

_FALLBACKS = ("utter_default", "utter_please_rephrase")
_PLUMBING = {"action_listen", "action_session_start", "action_default_fallback"}

Actions = tuple[str, ...]


class Dialogue:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._builder = project.builder
        self._used: set[str] = set()
        self._after_form = {
            flow.form: flow.turns[0].actions
            for flow in project.flows
            if flow.form and not flow.turns[0].intents
        }

    def add(self) -> None:
        project, builder = self._project, self._builder
        # By intent, then by the intent before it. Rules come first and win.
        answers: dict[str, dict[str | None, tuple[Actions, str]]] = defaultdict(dict)
        ruled = {name for f in project.flows if f.is_rule and _is_one_step(f) for name in f.turns[0].intents}
        for flow in sorted(project.flows, key=lambda flow: not flow.is_rule):
            previous = None
            for intents, actions in () if flow.is_conditional else flow.turns:
                for name in intents:
                    if actions and (flow.is_rule or name not in ruled):
                        answers[name].setdefault(previous, (tuple(actions), flow.where))
                previous = intents[0] if intents else previous
            self._note(flow)
        for name, where in project.declared.items():
            # Without the NLU data, a domain still gives its intents and their replies.
            if name not in builder.drafts and (name in answers or not project.examples):
                builder.label(name, where)
            elif name not in builder.drafts:
                builder.leave(where, f"The intent {name!r} has no examples and no rule.")
        if "nlu_fallback" in answers:
            builder.label("nlu_fallback", "rules")
        for name, draft in list(builder.drafts.items()):
            self._answer(draft, answers.get(name, {}))
        self._account_for_the_rest()

    def _note(self, flow: Flow) -> None:
        if _is_one_step(flow) or (flow.form and not flow.turns[0].intents):
            return
        intents = [name for turn in flow.turns for name in turn.intents]
        what = (
            "It has conditions or several steps. Only each intent's own replies were kept: "
            f"check the conversation {' → '.join(intents[:10]) or 'that it describes'}."
        )
        self._builder.todo(self._builder.drafts.get(intents[0]) if intents else None, flow.where, what)

    def _answer(self, draft: Draft, answers: dict[str | None, tuple[Actions, str]]) -> None:
        name = draft.settings.name
        own = f"utter_{name}"
        if own in self._project.responses and ("/" in name or not answers):
            answers = {None: ((own,), own)}
            if "/" not in name and not draft.is_fallback:
                self._builder.alter(own, f"No rule uses it, so it became the reply of {name!r} by its name.")
        if len({actions for actions, _ in answers.values()}) == 1:
            answers = {None: next(iter(answers.values()))}
        for previous, (actions, where) in answers.items():
            if previous is None or previous in self._builder.drafts:
                self._act(draft, actions, previous, where)

    def _act(self, draft: Draft, actions: Actions, previous: str | None, where: str) -> None:
        project = self._project
        spoken = []
        for action in dict.fromkeys(
            a for first in actions for a in (first, *self._after_form.get(first, ()))
        ):
            if action in project.responses:
                spoken.append(project.responses[action])
            elif action in project.forms:
                self._require_slots(draft, action)
            elif action not in _PLUMBING:
                self._builder.todo(draft, where, f"It ran {action}. Write its replies, or add an action.")
            self._used.add(action)
        if len(spoken) > 1:
            plain = [[reply.text for reply, _ in variants if not reply.conditions] for variants in spoken]
            last = replace(spoken[-1][0][0], conditions=())
            spoken = [[(replace(last, text=text), where) for text in marks.in_sequence(plain)]]
        for reply, place in spoken[0] if spoken else ():
            self._builder.add_wording(draft, replace(reply, previous_intent=previous), place)

    def _require_slots(self, draft: Draft, form: str) -> None:
        project = self._project
        names, where = project.forms[form]
        for name in names:
            slot = replace(draft.slots.get(name) or project.slot(name), required=True)
            key = next((key for key in project.question_names(form, name) if key in project.responses), "")
            if key:
                self._used.add(key)
                prompts = [reply for reply, _ in project.responses[key]]
                prompt = self._builder.first_prompt([reply.text for reply in prompts], key)
                slot = replace(
                    buttons.with_titles(project, slot, key), prompt=prompt, buttons=prompts[0].buttons
                )
            draft.slots.pop(name, None)
            self._builder.add_slot(draft, slot, where)

    def _account_for_the_rest(self) -> None:
        project, builder = self._project, self._builder
        for name, variants in project.responses.items():
            if name in _FALLBACKS and name not in self._used:
                builder.add_fallbacks([reply.text for reply, _ in variants], name)
            elif name not in self._used:
                for reply, where in variants:
                    builder.leave_wording(reply.text, where, "No rule or story gives it to an intent.")
        for name, (slots, where) in project.forms.items():
            if name not in self._used:
                what = (
                    f"No rule starts this form. Make these required slots of its intent: {', '.join(slots)}."
                )
                builder.todo(None, where, what)
        for name, where in project.actions.items():
            if name not in self._used and name not in _PLUMBING and name not in project.responses:
                builder.todo(None, where, f"{name} is code. Add it as an action if it is still needed.")


def _is_one_step(flow: Flow) -> bool:
    return len(flow.turns) == 1 and bool(flow.turns[0].intents) and not flow.is_conditional
