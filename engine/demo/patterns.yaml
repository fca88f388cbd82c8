# Model-written patterns that grow the demo corpus; engine/text/patterns.py reads them. A `{slot}` takes the
# values tagged in corpus.yaml. In a pattern, WANT, ASK, TELL, BEFORE and AFTER stand for these parts.
parts:
  WANT: (I want to|I need to|I'd like to|I would like to|I have to|help me|can I|how do I|how can I|let me|I'm trying to|is it possible to|i wanna)
  ASK: (please|can you|could you|would you|will you|kindly|I need you to|I want you to|)
  TELL: (tell me|can you tell me|could you tell me|do you know|I'd like to know|I want to know|let me know|I was wondering|I need to know|check|please check|find out)
  BEFORE: "[(ok|okay|so|right|well|um|listen|look|alright|actually|anyway|now|oh|hmm|also),] [(quick one|one more thing|sorry to bother you|excuse me|one moment|by the way|before I forget|first of all|just quickly),]"
  AFTER: "[please|pls|if you can|if possible|if that's ok|when you can|for me|if you don't mind|right now|quickly|asap][.|?|!]"
intents:
  book_flight:
    - BEFORE WANT (book|reserve|get|buy|find) a [cheap|direct|one-way|return] (flight|plane ticket|seat) [from {origin}] to {destination} [{date}] AFTER
    - BEFORE ASK (book|get|find) me a (flight|ticket) [to {destination}] [from {origin}] [for {date}] AFTER
    - BEFORE WANT fly [from {origin}] to {destination} [{date}] AFTER
  cancel_flight:
    - BEFORE (WANT|ASK) (cancel|call off|scrap|drop) (my|the|our) [upcoming|return] (flight|flight booking|plane ticket|reservation) [{booking_id}|with the reference {booking_id}] AFTER
    - BEFORE (I can't travel|my plans changed|I'm not flying), [so] cancel (my flight|booking {booking_id}) AFTER
  refund_status:
    - BEFORE TELL (where my refund is|when I get my money back|the status of my refund|if my refund was sent) [for [order] {order_id}] AFTER
    - BEFORE (I'm still waiting for|I haven't received|there's no sign of) (my|the) (refund|money back|reimbursement) [for [order] {order_id}][.|!]
  track_order:
    - BEFORE (WANT|ASK) (track|trace|locate|follow) (my order|my parcel|my package|my delivery|order {order_id}|parcel {order_id}) AFTER
    - BEFORE TELL (where (my order|my parcel|order {order_id}) is|when (my package|order {order_id}) (arrives|ships)) AFTER
  reset_password:
    - BEFORE (WANT|ASK) (reset|change|recover) (my|the) [account|login] password [for {email}] AFTER
    - BEFORE (I forgot|I've lost|I can't remember) my password[, my (email|account) is {email}][.|!]
  update_address:
    - BEFORE (WANT|ASK) (change|update|correct|edit) (my|the) [delivery|shipping|billing|home] address [to {address}] AFTER
    - BEFORE (I've moved|we moved house|I have a new place), (my|the) [new] address is {address}[.]
  business_hours:
    - BEFORE TELL (when|what time) (you|your office|your offices|your lines) (open|close) [on weekdays|at the weekend|on Sundays|on holidays] AFTER
    - BEFORE (what are|TELL) your (opening|business|office|working) (hours|times) AFTER
  file_complaint:
    - BEFORE WANT ((make|file|lodge|raise|submit) a [formal] complaint|complain) [(about|regarding) {topic}] AFTER
    - BEFORE (I'm|I am) [very|really] (unhappy|angry|upset|disappointed) (about|with) {topic}[.|!]
  cancel_subscription:
    - BEFORE (WANT|ASK) (cancel|end|stop|terminate|close) (my|the|our) [monthly|annual|premium|Plus] (subscription|membership|plan) AFTER
    - BEFORE (don't|do not|please don't) renew my [monthly|annual] (subscription|membership) AFTER
  payment_failed:
    - BEFORE (my|the|our) [card|last|online] (payment|transaction|charge) (failed|was declined|was rejected|didn't go through|keeps failing|won't work) [again|twice|at checkout|in the app][.|!]
    - BEFORE TELL why (my|the) (payment|card) (failed|was declined|was refused|isn't working) AFTER
  contact_support:
    - BEFORE WANT (talk to|speak to|speak with|chat with|reach|contact) (a human|a person|an agent|an advisor|someone real|customer service|your support team) AFTER
    - BEFORE ASK (connect me to|put me through to|transfer me to) (a human|a person|an agent|support) AFTER
  check_balance:
    - BEFORE WANT (check|see|view|know) my [current|remaining] [wallet|account|credit] balance AFTER
    - BEFORE TELL how much (money|credit|store credit) (I have|is left|I've got) [in my wallet|on my account] AFTER
  greeting:
    - "[oh|well] (hi|hello|hey|hiya|howdy|greetings|good morning|good afternoon|good evening) [there|again|everyone|team|folks|friend][, (I'm|I am|this is|my name is|it's) {name}][, (nice|good|pleased) to meet you][.|!]"
  farewell:
    - "[(ok|okay|right|well|alright|so|fine|anyway),] [(that's all|I'm done|I have to go|I must go|that will be all|nothing else|time to go|I'm off|all done|gotta run) [for now|for today],] (bye|goodbye|bye bye|see you|see you later|see you soon|take care|good night|talk later|so long|have a good day|until next time) [then|everyone|friend|folks|team][.|!]"
  thanks:
    - "[(ok|great|perfect|lovely|brilliant|wonderful|awesome|nice|excellent|good|super|wow),] [(that helps|that worked|got it|that's clear|that's just what I needed|understood),] ((thanks|thank you) [so much|very much|a lot|a million|again|kindly]|many thanks|cheers|much obliged) [for (your help|the help|the info|your time|explaining|the quick answer|everything|that|your patience|sorting it out)][.|!]"
  smalltalk:
    - BEFORE [(just curious|I wonder|be honest|between us|out of interest),] (how are you [doing|today|feeling]|how's your day [going]|what's your name|are you (a robot|a bot|real|human|happy|bored)|who made you|how old are you|do you (like|enjoy) (music|travelling|your job|chatting|films)|do you ever sleep|tell me a joke|what's your favourite (colour|food|city)) [friend|mate|bot][?]
  help:
    - BEFORE TELL (what you can do|what you can help with|how this (works|chat works)|what I can ask [you]|what my options are|how to use this) AFTER
    - BEFORE (I need|I could use|can I get|I'd like) (help|some help|a hand|assistance|some guidance) [here] AFTER
  create_file:
    - BEFORE (WANT|ASK) (create|make|add|start) (a [new|blank] file [(called|named) {filename}]|the new file {filename}) AFTER
  read_file:
    - BEFORE (WANT|ASK) (read|open|view|display) (a file|[the file] {filename}|the contents of {filename}) AFTER
    - BEFORE TELL (what's in {filename}|what {filename} says) AFTER
  delete_file:
    - BEFORE (WANT|ASK) (delete|remove|erase|trash|get rid of) (a file|[the file] {filename}|the file (called|named) {filename}) AFTER
  list_files:
    - BEFORE (WANT|ASK) (list|browse) [all] (my|the) [saved|stored] files [in my folder] AFTER
    - BEFORE TELL (which|what) files (I have|there are|are saved|are in my folder) AFTER
