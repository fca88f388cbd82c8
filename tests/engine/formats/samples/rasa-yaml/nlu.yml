version: "3.1"
nlu:
- intent: fly
  examples: |
    - from [Málaga]{"entity": "city", "role": "from"} to [NYC]{"entity": "city", "role": "to", "value": "New York"}
    - fly with code [AB12](code)
- intent: greet
  examples:
  - text: |
      hello
    metadata:
      mood: fine
- intent: balance
  examples: |
    - my balance
- intent: affirm
  examples: |
    - yes
- intent: out_of_scope
  examples: |
    - who won the cup
- synonym: New York
  examples: |
    - big apple
- lookup: city
  examples: |
    - Goa
- regex: code
  examples: |
    - [A-Z]{2}\d{2}
