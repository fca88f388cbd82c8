slots:
  origin:
    type: text
    mappings:
    - {type: from_entity, entity: city, role: from}
forms:
  trip:
    required_slots: [origin]
responses:
  utter_ask_origin:
  - text: From where?
    buttons:
    - {title: Goa, payload: /inform}
  utter_booked:
  - text: Booked from {origin}.
  - text: Goa is home.
    condition:
    - {type: slot, name: origin, value: Goa}
  utter_welcome:
  - text: Hello!
    buttons:
    - {title: Yes, payload: /affirm}
  utter_good: [{text: Good.}]
  utter_sent: [{text: Sent.}]
  utter_spare: [{text: Never said.}]
  utter_default: [{text: Come again}]
actions: [action_balance]
rules:
- rule: greet
  steps: [{intent: greet}, {action: utter_welcome}]
- rule: balance
  steps: [{intent: balance}, {action: action_balance}]
- rule: start
  steps: [{intent: fly}, {action: trip}, {active_loop: trip}]
- rule: submit
  condition: [{active_loop: trip}]
  steps: [{action: trip}, {active_loop: null}, {action: utter_booked}]
stories:
- story: happy
  steps: [{intent: greet}, {action: utter_welcome}, {intent: affirm}, {action: utter_good}]
- story: statement
  steps: [{intent: balance}, {action: action_balance}, {intent: affirm}, {action: utter_sent}]
