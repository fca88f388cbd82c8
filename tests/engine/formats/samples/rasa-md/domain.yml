templates:
  utter_enjoy:
  - Enjoy!
