---
type: intent
name: fly
slots:
  - name: origin
    entity: city
utterances:
  - from [origin](Málaga) for [seats:snips/number](two)
  - leaving [origin]
---
type: entity
name: city
automatically_extensible: no
values:
  - [New York, big apple]
  - Goa
