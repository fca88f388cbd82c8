# Model-written: every utterance, slot mark and reply here. Kitewren is a fictional company.
# Keys are the field names of engine/corpus.py; `[Goa](destination)` marks a slot's value.
name: customer-support
language: en
intents:
  - name: book_flight
    description: Find out how to book a flight
    dialogue_act: request
    slots:
      - name: origin
        required: true
        prompt: Which city are you flying from?
      - name: destination
        required: true
        prompt: Where would you like to fly to?
      - name: date
        type: date
    retrieval:
      enabled: true
      collection: flights
      top_k: 1
    replies:
      - text: Lovely! For a flight from {origin} to {destination}, you can compare fares and book at example.com/flights.
      - text: Happy to help. To fly from {origin} to {destination}, choose a fare and pay at example.com/flights.
      - text: I can't book in this chat, but to travel from {origin} to {destination}, search for seats at example.com/flights.
      - text: Lovely! For a flight from {origin} to {destination}, leaving {date}, you can compare fares and book at example.com/flights.
      - text: Happy to help. To fly from {origin} to {destination}, departing {date}, choose a fare and pay at example.com/flights.
      - text: I can't book in this chat, but to travel from {origin} to {destination}, leaving {date}, search for seats at example.com/flights.
    utterances:
      - I'd like to fly from [London](origin) to [New York](destination) on [Friday](date)
      - book me a flight to [Lisbon](destination)
      - need a flight from [Chennai](origin) to [Singapore](destination) [tomorrow](date)
      - "[Berlin](origin) to [Rome](destination) [next Friday](date)"
      - can you get me a plane ticket from [Nairobi](origin) to [Cape Town](destination)?
      - flight to [Tokyo](destination) from [Los Angeles](origin) please
      - I need to book a flight
      - book flight
      - i wanna fly somewhere
      - Could you help me book some plane tickets?
      - new booking please
      - I'm looking for flights
      - reserve a seat on a plane for me
      - buy airline ticket
      - i need to fly out [today](date)
      - Book a flight for [next Monday](date)
      - any flights on [the 3rd of May](date)?
      - flying from [Zürich](origin), need a ticket
      - I want a flight out of [San Francisco](origin)
      - book a flight from [Kolkata](origin)
      - get me to [Reykjavík](destination) by air
      - fly me to [Buenos Aires](destination) [this weekend](date)
      - Please book a flight from [Toronto](origin) to [Mexico City](destination) for [2027-03-14](date).
      - BOOK ME A TICKET FROM [MADRID](origin) TO [BOGOTÁ](destination)
      - FLIGHT TO [DUBAI](destination) [TOMORROW](date)
      - bok a flihgt from [pune](origin) to [jaipur](destination)
      - i want to go to [paris](destination) from [dublin](origin) on [monday](date)
      - "[Tomorrow](date) I have to be in [Hong Kong](destination), can you find a flight from [Manila](origin)?"
      - On [12 June](date) I want to fly from [Oslo](origin) to [Kraków](destination)
      - for [next Tuesday](date), a flight [Cairo](origin) to [Istanbul](destination)
      - one way [Sydney](origin) to [Auckland](destination)
      - one-way ticket to [Kuala Lumpur](destination) leaving [Saturday](date)
      - Are there any flights from [Addis Ababa](origin) to [Dar es Salaam](destination) [next week](date)?
      - my sister is getting married in [Lagos](destination) so I need a flight from [Manchester](origin) on [August 20](date)
      - departing [Chicago](origin) arriving [Denver](destination) on [March 9th](date)
      - leaving from [Bengaluru](origin) going to [Goa](destination)
      - going to [Seoul](destination), leaving from [Vancouver](origin), [the day after tomorrow](date)
      - find me a flight between [Vienna](origin) and [Athens](destination)
      - I'd like a seat on the [Boston](origin) to [Miami](destination) flight
      - show flights [Hyderabad](origin) to [Abu Dhabi](destination)
      - plane tickets to [Rio de Janeiro](destination) pls
      - can i book a trip to [Marrakesh](destination) for [next month](date)
      - I have to travel from [Montréal](origin) to [Port of Spain](destination) [this Thursday](date)
      - book [Lima](origin) to [Santiago](destination) for [15 April](date)
      - Get me on a flight from [Düsseldorf](origin) to [Málaga](destination) [tonight](date)
      - fly from [Mumbai](origin) to [Kochi](destination)
      - fly to [Amsterdam](destination)
      - fly from [Accra](origin) to [Johannesburg](destination) on [next Wednesday](date)
      - we want to fly to [Cancún](destination) on [December 23](date)
      - hi, I need a flight from [Ho Chi Minh City](origin) to [Bangkok](destination)
      - cheapest flight from [Warsaw](origin) to [Tel Aviv](destination)?
      - search flights to [Delhi](destination) from [Kathmandu](origin) for [today](date)
      - I'd like to make a flight reservation
      - air ticket from [Dhaka](origin) to [Doha](destination) on [5th July](date)
      - could you reserve a flight to [Copenhagen](destination) on [Sunday](date) from [Edinburgh](origin)
      - need to get from [Salt Lake City](origin) to [Las Vegas](destination) [in two days](date)
      - Book a business class seat from [Frankfurt](origin) to [Shanghai](destination).
      - economy ticket [Lucknow](origin) to [Ahmedabad](destination) [tomorrow](date)
      - i want to book a flight on [2027-11-02](date) to [helsinki](destination)
      - Is there a plane to [St. Louis](destination) [this Saturday](date)?
      - from [Brussels](origin) to [Prague](destination)
      - from [new delhi](origin) to [colombo](destination) on [21 feb](date)
      - to [Barcelona](destination) from [Milan](origin) for [Thursday](date)
      - sort me out a flight from [Glasgow](origin) [next Saturday](date)
      - Hello! Planning a holiday and want to fly from [Perth](origin) to [Bali](destination) on [October 1st](date), thanks
      - book a flight from [Côte d'Ivoire](origin) to [Bosnia and Herzegovina](destination)
      - flights from [Antigua and Barbuda](origin) to [Atlanta](destination)
      - wanna book a flite to [osaka](destination)
      - I must catch a flight to [Washington](destination) [tomorrow morning](date)
      - looking to fly [next Sunday](date) from [Casablanca](origin) to [Lyon](destination)
      - Can I get a ticket for [June 30](date) from [Houston](origin) to [San José](destination)?
      - book me a flight from [Islamabad](origin) to [Riyadh](destination) for [Wednesday](date)
      - Book a flight from [Indore](origin) to [Surat](destination) on [next thursday](date).
      - book a flight from [Nagpur](origin) to [Bhopal](destination) [day after tomorrow](date)
      - book a flight to [Tbilisi](destination) for [tomorrow](date)
      - I want to book a flight from [Seattle](origin) to [Honolulu](destination)
      - I want to fly home to [Harare](destination)
      - my boss needs me in [Geneva](destination) on [Tuesday](date), flying from [Stockholm](origin)
      - start a new flight booking from [İzmir](origin)
      - any seats left to [Taipei](destination) [today](date)
      - id like to travel to [tel aviv](destination) by plane [in 3 days](date)
      - "Flight booking: [Quito](origin) to [Panama City](destination), [9 September 2027](date)"
      - make a reservation on a flight from [Beijing](origin) to [Ulaanbaatar](destination)
      - I'm in [Porto](origin) and need to fly to [Munich](destination) [tomorrow](date)
      - how do I book a flight with you
      - put me on the next plane to [Melbourne](destination)
      - origin [Jakarta](origin) destination [Tehran](destination) date [14/03/2027](date)
      - can u book flights
      - i need tickets from [addis ababa](origin) for [the 18th](date)
      - Help me find a flight from [New Orleans](origin) to [Tromsø](destination) on [Jan 28](date)
      - take me from [Rome](origin) to [London](destination) [this Friday](date)
      - "[Budapest](destination) is where I want to fly, from [Tunis](origin)"
      - want to purchase a flight [Tokyo](origin) to [Chennai](destination) for [the 1st of March](date)
      - book a ticket please, flying [next week](date)
      - I would like to book a flight.
      - fly from [Goa](origin) to [Varanasi](destination) [today](date)
      - I need a flight to visit my parents
      - want to fly out to meet a client, can you book it
      - I'd like to book a flight to surprise my partner
      - we need plane tickets to attend a wedding in [Seville](destination)
      - I want to fly to watch the final in [Glasgow](destination)
      - my brother lives in [Calgary](destination) and I want to visit him, I'm in [Denver](origin), any flights?
      - So I've got an interview in [Hamburg](destination) and I have to find a way to get there from [Riga](origin) by plane
      - we're going to a festival and need a flight, we'd be starting from [Cardiff](origin) and landing in [Ibiza](destination)
      - our son is studying in [Leiden](destination) and we hope to fly over from [Belfast](origin) on [the 9th](date)
      - I was asked to arrange travel for a colleague who has to fly from [Lille](origin) to [Turin](destination)
      - book another flight
      - I'd like to book one more
      - fly from [Gdańsk](origin) to [Trinidad and Tobago](destination)
      - I need a flight to [St Vincent and the Grenadines](destination)

  - name: cancel_flight
    description: Find out how to cancel a flight booking
    dialogue_act: request
    slots:
      - name: booking_id
        required: true
        prompt: What is your booking reference? It looks like BK4821.
    retrieval:
      enabled: true
      collection: cancellations
      top_k: 1
    replies:
      - text: Sorry your plans changed. To cancel booking {booking_id}, open it at example.com/trips and choose Cancel booking.
      - text: I can't change bookings in this chat. To cancel booking {booking_id}, go to example.com/trips, where you see any fee before you confirm.
      - text: Understood. If you want to cancel booking {booking_id}, sign in at example.com/trips and choose Cancel booking.
      - text: No problem. To call off booking {booking_id}, visit example.com/trips at least 3 hours before departure.
    utterances:
      - cancel my flight
      - I need to cancel booking [BK4821](booking_id)
      - please cancel my flight, the reference is [QX7T2M](booking_id)
      - cancel flight [KW-20931](booking_id)
      - Can you cancel my reservation [HJ92KD](booking_id)?
      - i can't travel anymore, cancel my ticket
      - CANCEL MY BOOKING [ZP3310](booking_id)
      - cancle my flight pls
      - "[BK7754](booking_id) needs to be cancelled"
      - I want to call off my trip
      - my plans changed and I won't be flying, booking id [TR5508](booking_id)
      - drop my reservation
      - How do I cancel my flight?
      - I no longer need the flight I booked
      - cancel booking number [771204](booking_id)
      - void my plane ticket [LM44PQ](booking_id)
      - i booked the wrong flight, please cancel it
      - Booking [B52](booking_id), cancel it please
      - flight cancellation
      - I'd like to cancel the flight under [RT-6620](booking_id).
      - we're sick and cant fly, need to cancel [bk1093](booking_id)
      - scrap my flight booking
      - take me off the flight, my PNR is [X9KLM2](booking_id)
      - cancel my plane tickets
      - The meeting was moved so cancel reservation [BKG-30417](booking_id) for me
      - want to cancel a booking
      - undo my flight reservation [PL8842](booking_id)
      - cancel the trip with confirmation code [D4F7GH](booking_id)
      - not going anymore. cancel the flight
      - could you please cancel my upcoming flight
      - canel booking [BK2207](booking_id)
      - I wish to withdraw my booking [560913](booking_id)
      - get rid of my flight reservation
      - Cancel my return flight
      - ref [NV71QA](booking_id) - cancel this flight
      - I have to cancel tomorrow's flight
      - help me cancel my air ticket
      - i dont want to fly any more, booking [AC3901](booking_id)
      - please cancel [BK-90127](booking_id)
      - request cancellation of flight booking [WY2265](booking_id)
      - is it possible to cancel my seat on booking [K8M3ZT](booking_id)
      - I made two bookings by mistake, cancel [BK6618](booking_id)
      - cancel both legs of my journey
      - need my flight canceled asap
      - My booking id is [GH5127](booking_id) and I want it cancelled
      - cancel reservation
      - I want to cancel my flight [BK305](booking_id)

  - name: refund_status
    description: Find out where a refund is
    dialogue_act: request
    slots:
      - name: order_id
        required: true
        prompt: What is the order number? It is in your confirmation e-mail and looks like ORD1234.
    retrieval:
      enabled: true
      collection: refunds
      top_k: 1
    replies:
      - text: I can't see payments in this chat. To check the refund for order {order_id}, open it at example.com/orders.
      - text: Sorry for the wait. To see where the refund stands for order {order_id}, sign in at example.com/orders.
      - text: Thanks. To request or follow a refund for order {order_id}, go to example.com/orders and choose Returns and refunds.
      - text: For the latest on a refund for order {order_id}, look under Returns and refunds at example.com/orders.
    utterances:
      - where is my refund
      - refund status for order [ORD5521](order_id)
      - Has my refund for [ORD-55871](order_id) been processed?
      - I still haven't got my money back for order [448812](order_id)
      - check refund [B29](order_id)
      - any update on my refund?
      - WHERE IS MY REFUND FOR [ORD7730](order_id)
      - i returned the backpack two weeks ago and no refund yet
      - refnd status pls
      - "[ORD9014](order_id) refund, what's happening with it"
      - am I getting my money back for [ORD-10236](order_id)
      - Did you refund order [730551](order_id) yet?
      - still waiting to be reimbursed
      - what's the status of my refund
      - track my refund for order [ORD3348](order_id)
      - I want a refund for order [ORD6102](order_id)
      - refund
      - my refund hasn't arrived
      - Could you look into the refund on [C408](order_id)?
      - you said I'd be refunded but nothing is on my card, order [ORD-77410](order_id)
      - has the money been sent back
      - when will I see my refund for [ord2291](order_id)
      - I sent the suitcase back, order number [915037](order_id), was I repaid?
      - chasing a refund
      - is my refund approved
      - refund not received [ORD8865](order_id)
      - "Order [ORD4470](order_id): has the refund gone through?"
      - give me my money back
      - can you check if my reimbursement was issued
      - i need to know where my refund is, its order [A93](order_id)
      - status of the return and refund for [ORD-20984](order_id)
      - refund still pending??
      - how is my refund coming along
      - I'd like to follow up on my refund request.
      - was order [SH-4419](order_id) refunded
      - no sign of the refund in my bank account
      - wheres my money for the returned boots
      - please check the refund for purchase [662190](order_id)
      - my order id is [ORD1187](order_id) and I'm waiting on a refund
      - have you paid me back yet
      - missing refund
      - I was promised a refund on [ORD-38652](order_id) last week
      - refund update for [D71](order_id) please
      - did my refund go thru
      - I would like to get my order refunded
      - look up refund [ORD50043](order_id)
      - I haven't been paid back for the cancelled order

  - name: track_order
    description: Find out where a shop order is
    dialogue_act: request
    slots:
      - name: order_id
        required: true
        prompt: What is the order number? It is in your confirmation e-mail and looks like ORD1234.
    retrieval:
      enabled: true
      collection: shipping
      top_k: 1
    replies:
      - text: Thanks! To follow order {order_id}, open it at example.com/orders and choose Track parcel.
      - text: I can't see parcels in this chat. To track order {order_id}, sign in at example.com/orders.
      - text: For the latest on order {order_id}, use the tracking link in your dispatch e-mail or visit example.com/orders.
      - text: Happy to help. To see the delivery date of order {order_id}, choose Track parcel at example.com/orders.
    utterances:
      - where is my order
      - track my order [ORD1234](order_id)
      - Where's my package? Order [ORD-55871](order_id)
      - has [448812](order_id) shipped yet
      - status of order [A17](order_id)
      - track [ORD8820](order_id)
      - I ordered a suitcase last week and it still hasn't come
      - WHERE IS MY PARCEL
      - trak my ordr
      - when will order [ORD-31009](order_id) arrive?
      - "[ORD6647](order_id) where is it"
      - can you track my delivery
      - order status
      - is my package on its way
      - I'd like to track order [205774](order_id), please.
      - any news on my shipment [B204](order_id)
      - my order [ord3915](order_id) is late
      - check order [ORD7002](order_id)
      - has my order been dispatched
      - tracking for [ORD-64128](order_id)
      - still waiting for my travel pillow, order number [583016](order_id)
      - what's happening with my delivery
      - Could you tell me where order [C55](order_id) is right now?
      - find my parcel
      - I need a tracking number for [ORD2458](order_id)
      - when is my stuff getting here
      - package not arrived
      - is order [SH-7731](order_id) out for delivery
      - my order id is [ORD9971](order_id), has it left the warehouse?
      - track order [ORD4096](order_id)
      - track a package
      - did you send my backpack yet
      - Order [ORD-48203](order_id) hasn't turned up
      - delivery update on [917345](order_id) pls
      - i want to know where my purchase is
      - whats the eta on order [D8](order_id)
      - follow my shipment
      - the courier never came, can you locate [ORD5583](order_id)
      - look up my order
      - How far along is my order?
      - wheres my order [ORD-12775](order_id)
      - TRACK ORDER [ORD3061](order_id)
      - I bought some boots from your shop, are they shipped
      - check the shipping status of [336290](order_id)
      - can I see the progress of order [E612](order_id)
      - track my order please
      - track order [K42](order_id)
      - my parcel is marked as delivered but it isn't here
      - the backpack I bought didn't arrive
      - my order never came
      - show me my orders
      - list my recent orders
      - the tracking page hasn't changed for days, order [ORD7418](order_id)

  - name: reset_password
    description: Get back into an account
    dialogue_act: request
    slots:
      - name: email
        type: email
        required: true
        prompt: Which e-mail address do you sign in with?
    retrieval:
      enabled: true
      collection: passwords
      top_k: 1
    replies:
      - text: It happens to everyone. Go to example.com/reset and enter {email} to get a reset link.
      - text: I can't reset passwords in this chat. Open example.com/reset and enter {email} to ask for a link, which works for 30 minutes.
      - text: No problem. At example.com/reset, type {email} to request a link, then check your inbox.
      - text: Let's get you back in. Visit example.com/reset and enter {email} to have a link sent to you.
    utterances:
      - I forgot my password
      - reset my password
      - reset the password for [maria@example.com](email)
      - can't log in, my email is [t.okafor@example.com](email)
      - password reset
      - Please send a reset link to [li.wei88@example.org](email)
      - i cant remember my pasword
      - LOCKED OUT OF MY ACCOUNT
      - "[sam_k@example.net](email) forgot password"
      - How do I reset my password?
      - I need a new password for [priya+shop@example.com](email)
      - change my password
      - my password isn't working
      - help, I can't sign in
      - it keeps saying wrong password, account is [olga.p@example.com](email)
      - recover my account [hello@example.org](email)
      - forgot pw
      - lost my login details
      - Could you reset my login? I use [j-martin@example.com](email).
      - resset password pls
      - I've tried every password I know and none of them work
      - send me a password reset email
      - my account [yuki2027@example.net](email) is locked
      - want to set a new password
      - unable to login with [ahmed@example.com](email)
      - someone may know my password, I want to change it
      - I can't get into my account
      - email [nina.b@mail.example.com](email), need password reset
      - password recovery for [KOFI@EXAMPLE.COM](email)
      - sign in fails every time
      - i need to regain access to my account
      - update the password on [travel.fan@example.org](email)
      - my login doesnt work anymore
      - new password please
      - don't know my password
      - the account under [r.silva@example.com](email) needs its password reset
      - unlock my account
      - I changed phones and now I can't remember how to log on
      - forgotten password, [bea@example.net](email)
      - can you email a reset link to [dev.n+1@example.com](email)?
      - it says invalid credentials
      - trouble logging in
      - I want to reset my password, my e-mail address is [chloe_99@example.com](email)
      - passcode forgotten
      - reset pass for [m@example.org](email)
      - I'd like to choose a different password

  - name: update_address
    description: Change a saved address
    dialogue_act: request
    slots:
      - name: address
        required: true
        prompt: What is the new address?
    retrieval:
      enabled: true
      collection: addresses
      top_k: 1
    replies:
      - text: Thanks! You can save {address} as your address at example.com/account.
      - text: I can't edit your account in this chat. You can add {address} under Addresses at example.com/account.
      - text: Got it. Please enter {address} on the Addresses page at example.com/account.
      - text: No problem. You can save {address} under Addresses at example.com/account. Orders already placed keep their old address.
    utterances:
      - change my address
      - update my address to [12 Baker Street, London](address)
      - I've moved to [45 Park Avenue, New York, NY 10016](address)
      - my new address is [Flat 3, 88 MG Road, Bengaluru 560001](address)
      - I need to update my shipping address
      - please send things to [7 Rue des Lilas, Lyon](address) from now on
      - new address
      - CHANGE MY DELIVERY ADDRESS TO [19 HIGH STREET, LEEDS](address)
      - updte my adress
      - How do I change my address?
      - we moved house last month
      - set my address to [Lindenstraße 14, 10969 Berlin](address)
      - "[230 Ocean Drive, Miami](address) is my new address"
      - the address on my account is wrong
      - Can you change my billing address to [PO Box 412, Nairobi](address)?
      - edit my delivery details
      - i live at [5 elm road](address) now
      - correct my address, it should be [61 Queen St, Auckland 1010](address)
      - I'm relocating and need my postal address changed
      - you have my old address
      - switch my home address to [Calle Mayor 27, Madrid](address)
      - address change please
      - use [Apt 9B, 300 King Street West, Toronto](address) as my address
      - there's a typo in my street name
      - I want to add a different shipping address
      - ship to [14 Nehru Nagar, Pune](address) instead
      - modify address
      - Please replace my address with [2-8-1 Shibuya, Tokyo](address).
      - my postcode is wrong on my profile
      - just moved, the new place is [118 Maple Lane, Austin TX](address)
      - change address to [9 Harbour View](address)
      - I need my parcels to go to a new address
      - "update mailing address: [Via Roma 52, 20121 Milano](address)"
      - could you save [77 Long Street, Cape Town](address) as my default address
      - i dont live there anymore, change the address
      - fix my address
      - put [Unit 4, 16 George St, Sydney NSW 2000](address) on my account as the address
      - my address has changed
      - deliver to [33 Mill Close, Bristol BS1 4QA](address) in future please
      - I would like to update my home address
      - moving next week, need to give you my new address
      - chnage my address to [8 Rua Augusta, Lisboa](address)
      - update the address on file
      - my address is now [1500 Pine Blvd Suite 20, Denver](address)
      - wrong delivery address, make it [26 Canal Road, Lahore](address)
      - amend my saved address

  - name: business_hours
    description: Ask when the support team works
    dialogue_act: request
    retrieval:
      enabled: true
      collection: hours
      top_k: 1
    exact: true
    replies:
      - text: Our team is here Monday to Friday from 08:00 to 20:00 UTC, and on Saturday from 09:00 to 17:00. We're closed on Sunday.
      - text: We're open 08:00 to 20:00 UTC on weekdays and 09:00 to 17:00 on Saturday, and closed on Sunday.
      - text: You can reach us on weekdays from 08:00 to 20:00 UTC and on Saturday from 09:00 to 17:00. On Sunday we're closed, but the website never is.
      - text: Support hours are 08:00 to 20:00 UTC, Monday to Friday, and 09:00 to 17:00 on Saturday. We take Sunday off.
    utterances:
      - when are you open
      - opening hours
      - What time do you close?
      - what time do you open
      - are you open on Sundays
      - business hours please
      - are you open right now?
      - hours
      - WHEN DO YOU OPEN
      - what are your working hours
      - wat are ur hours
      - is support available on the weekend
      - till what time are you open today
      - Are you open on Saturday?
      - when is your office open
      - what days do you work
      - office timings
      - I want to call later, how late are you there?
      - are you closed today
      - tell me your hours of operation
      - when does customer service open
      - do you work weekends
      - opening times?
      - are you guys open 24/7
      - how early do you open on Monday
      - closing time
      - what hours is the help desk staffed
      - Could you tell me when you're open?
      - is anyone working tonight
      - openning hours
      - when do your phone lines open
      - are you open tomorrow
      - what's your schedule
      - support hours
      - what time does the team finish for the day
      - when do you shut
      - are you still open
      - i'd like to know your opening times
      - what are your business hours?
      - weekday hours
      - when are your agents available
      - your timings pls
      - do you open in the evening
      - from when to when are you open
      - which days are you closed
      - what are the store hours
      - Is the office open at lunchtime?

  - name: file_complaint
    description: Find out how to make a complaint
    dialogue_act: request
    slots:
      - name: topic
        required: true
        prompt: I'm sorry to hear that. What is your complaint about?
    retrieval:
      enabled: true
      collection: complaints
      top_k: 1
    replies:
      - text: I'm sorry. To make a complaint about “{topic}”, please use the form at example.com/complaints.
      - text: That sounds frustrating. To tell our team about “{topic}”, write to complaints@example.com.
      - text: I can't file complaints in this chat. To complain about “{topic}”, fill in the form at example.com/complaints, which gives you a case number.
      - text: Sorry we let you down. To have someone look into your complaint about “{topic}”, send the details to complaints@example.com.
    utterances:
      - I want to make a complaint
      - I want to complain about [a rude agent](topic)
      - file a complaint about [my lost luggage](topic)
      - complaint about [late delivery](topic)
      - I'd like to complain about [the food on my flight](topic)
      - this is unacceptable, I want to complain
      - how do I file a complaint
      - I'M FURIOUS ABOUT [THE DELAY](topic)
      - i have a complaint regarding [a broken suitcase](topic)
      - lodge a complaint
      - I am very unhappy with [your customer service](topic)
      - raise a complaint about [hidden fees](topic)
      - complaint
      - "[The dirty cabin](topic) is what I want to complain about"
      - i wanna complane about [the seats](topic)
      - Please register a formal complaint concerning [overbooking](topic).
      - I need to report a problem with [the check-in staff](topic)
      - your service is terrible and I want it on record
      - where can I submit a grievance
      - really disappointed with [the quality of the backpack](topic)
      - I've had an awful experience
      - log a complaint about [damaged packaging](topic)
      - can I complain about [the long wait on the phone](topic)?
      - I'm not satisfied with [how my case was handled](topic)
      - my complaint is about [a missed connection](topic)
      - make a complaint re [wifi on board](topic)
      - I want to report [bad behaviour by the crew](topic)
      - let me leave some negative feedback
      - worst trip ever, I am filing a complaint
      - open a complaint about [billing](topic) please
      - I wish to complain
      - i'm fed up with [your app crashing](topic)
      - "submit complaint: [wrong item sent](topic)"
      - need to escalate a complaint about [the courier](topic)
      - I have a grievance about [legroom](topic)
      - who do I complain to
      - not happy at all, want to put in a complaint
      - I'd like to file a complaint about [my delayed flight](topic), it ruined our holiday
      - complian about [spam emails](topic)
      - I want to formally object to [the price increase](topic)
      - take my complaint
      - I'm upset about [the way I was treated at the gate](topic)
      - report poor service
      - I have to complain, [the noise](topic) was unbearable
      - start a complaint on [wheelchair assistance](topic)
      - file complaint about [baggage handling](topic)
      - worst company I have ever dealt with
      - your service is awful
      - this airline is a disgrace
      - I want to complain about [the queues and the staff](topic)
      - complaint about [delays and cancellations](topic)

  - name: cancel_subscription
    description: Find out how to end the Plus subscription
    dialogue_act: request
    retrieval:
      enabled: true
      collection: subscriptions
      top_k: 1
    exact: true
    replies:
      - text: Sorry to see you go! You can cancel Plus at example.com/account, under Subscription. Your benefits last until the end of the period you paid for.
      - text: "I can't cancel it in this chat, but it's quick: open Subscription at example.com/account and choose Cancel Plus."
      - text: To stop Plus from renewing, choose Cancel Plus under Subscription at example.com/account. There is no cancellation fee.
      - text: You can leave Plus at any time. Sign in at example.com/account, open Subscription and choose Cancel Plus.
    utterances:
      - cancel my subscription
      - I want to unsubscribe
      - end my membership
      - stop my Plus plan
      - How do I cancel my subscription?
      - please cancel Kitewren Plus
      - CANCEL MY MEMBERSHIP
      - cancle subscription
      - I don't want to be a member any more
      - turn off auto renew
      - stop charging me every month
      - i hardly travel now so I'd like to end my plan
      - terminate my subscription
      - unsubscribe me from plus
      - don't renew my membership
      - Can you close my subscription?
      - quit plus
      - I'd like to discontinue my monthly plan.
      - cancel the annual plan
      - get me off this subscription
      - subscription cancellation
      - i no longer need the premium membership
      - stop the recurring payment
      - opt out of renewal
      - I signed up by accident, cancel the subscription
      - how can I leave Plus
      - remove my subscription
      - deactivate my membership please
      - it's too expensive, I want to stop subscribing
      - cancel my plan
      - end my free trial
      - i want out of the membership
      - drop my subscription
      - cancel my subcription pls
      - Please stop my plan before it renews
      - downgrade me to the free account
      - I'm done with Plus, cancel it
      - switch off my subscription
      - where do I go to unsubscribe
      - cancel monthly billing
      - I wish to give up my membership
      - no more subscription thanks
      - help me cancel my Plus membership
      - can i stop my subscription today
      - need to end the yearly subscription
      - cancel the trial before I get billed

  - name: payment_failed
    description: Get help with a payment that failed
    dialogue_act: inform
    retrieval:
      enabled: true
      collection: payments
      top_k: 1
    exact: true
    replies:
      - text: Sorry about that. Check the card's number, expiry date and billing address, then try again or use another card.
      - text: That's annoying, sorry. Your bank may be waiting for you to approve the payment, so check its app and try once more.
      - text: A failed payment is never collected, and any pending charge disappears within 5 working days. You can try another card or pay from your wallet.
      - text: Let's sort it out. Check your card details and try again. If it still fails, ask your bank or write to support@example.com.
    utterances:
      - my payment failed
      - card declined
      - my card was declined at checkout
      - payment didn't go through
      - Why was my payment rejected?
      - I can't pay
      - PAYMENT ERROR
      - paymnet failed again
      - the transaction was unsuccessful
      - it won't accept my credit card
      - I tried to pay three times and it keeps failing
      - checkout isn't working
      - my debit card got refused
      - getting an error when I try to pay
      - payment problem
      - money left my account but the payment shows as failed
      - transaction declined, what now
      - unable to complete the payment
      - Your site says my payment could not be processed.
      - having trouble paying for my order
      - my card keeps getting rejected
      - the payment page froze
      - i cant pay for my ticket, card not working
      - failed transaction
      - help, my payment bounced
      - bank says the card is fine but you decline it
      - the charge didn't work
      - payment timed out
      - my subscription payment failed
      - why won't my card work
      - I got a payment unsuccessful message
      - stuck at the payment step
      - something went wrong while paying
      - card not accepted
      - my purchase was denied
      - billing error at checkout
      - couldn't finish paying
      - I was charged but the order failed
      - the verification code for my card payment never works
      - payment keeps getting declined!!
      - pay button does nothing
      - issue with my payment
      - my card payment wont go thru
      - Tried two cards and both were declined
      - it says insufficient funds when I pay
      - the payment was refused

  - name: contact_support
    description: Reach a person
    dialogue_act: request
    retrieval:
      enabled: true
      collection: support
      top_k: 1
    exact: true
    replies:
      - text: Of course. You can reach our team at support@example.com or on +1 202 555 0142.
      - text: I can't transfer this chat, but a person will be glad to help on +1 202 555 0142 during opening hours.
      - text: Write to support@example.com, where we answer within 1 working day, or call +1 202 555 0142.
      - text: To talk to a person, call +1 202 555 0142 or e-mail support@example.com. Have your booking or order number handy.
    utterances:
      - I want to talk to a human
      - contact support
      - speak to an agent
      - How can I contact you?
      - what's your phone number
      - give me your email address
      - real person please
      - AGENT
      - connect me to customer service
      - can i talk to someone
      - I need to speak with a representative
      - is there a number I can call
      - get me a human
      - how do I reach your support team
      - custmer support pls
      - live chat with a person
      - I'd rather talk to a person than a bot
      - transfer me to an operator
      - customer care number
      - put me through to someone
      - support email?
      - I want to call you
      - let me speak to a manager
      - how to get in touch
      - contact details
      - Could somebody from your team call me?
      - talk to staff
      - this bot isn't helping, I need a real agent
      - human
      - who can I phone about my account
      - helpline
      - I'd like to email your team
      - reach customer service
      - is there anyone I can speak to
      - need to contact the help desk
      - chat with an advisor
      - where can I write to you
      - hand me over to a person
      - can I have your contact information
      - call support
      - i want to speak to sombody
      - get in touch with support
      - How do I get hold of a person?
      - escalate this to a human being
      - customer service
      - can you connect me with support
      - you're no help, get me someone real
      - none of this works, I need a person

  - name: check_balance
    description: Find the wallet balance
    dialogue_act: request
    retrieval:
      enabled: true
      collection: wallet
      top_k: 1
    exact: true
    replies:
      - text: I can't see your account in this chat, but your balance is at the top of example.com/wallet.
      - text: Sign in at example.com/wallet to see your balance and recent transactions.
      - text: You'll find your wallet balance at example.com/wallet, and again at checkout.
      - text: "Your balance is one click away: open example.com/wallet once you're signed in."
    utterances:
      - what's my balance
      - check my balance
      - how much is in my wallet
      - wallet balance
      - How much credit do I have?
      - show my account balance
      - balance
      - CHECK WALLET
      - whats my balence
      - do I have any money left in my wallet
      - how much money do i have
      - I'd like to see my current balance.
      - remaining credit?
      - tell me my wallet total
      - how much store credit is left
      - view balance
      - can you check how much is on my account
      - is there anything in my wallet
      - my available funds
      - I topped up yesterday, what's my balance now?
      - balance enquiry
      - how much travel credit have I got
      - see my wallet
      - what do I have left to spend
      - current wallet amount please
      - do i have enough credit for a ticket
      - look up my balance
      - where can I see my balance
      - how much is left
      - show me my funds
      - chek my wallet balance
      - account credit
      - Could you tell me how much I have in my Kitewren wallet?
      - what's left of my gift credit
      - i want to know my balance
      - is my wallet empty
      - display my credit
      - how many dollars are in my account
      - bal check
      - what is the balance on my account
      - any credit on my account?
      - open my wallet
      - need to check my remaining balance
      - give me my wallet balance
      - how much have I got saved in the wallet
      - did my balance go up

  - name: greeting
    description: Say hello, perhaps with a name
    dialogue_act: greet
    slots:
      - name: name
        remember: true
    replies:
      - text: Hello! How can I help you today?
      - text: Hi there! Ask me about flights, orders or your account.
      - text: Welcome to Kitewren! What can I do for you?
      - text: Hello, {name}! How can I help you today?
      - text: Hi, {name}! Ask me about flights, orders or your account.
      - text: Welcome to Kitewren, {name}! What can I do for you?
    utterances:
      - hi
      - hello
      - hey
      - Hello there!
      - good morning
      - Good evening
      - good afternoon
      - hiya
      - HELLO
      - heyy
      - helo
      - hi there
      - yo
      - greetings
      - howdy
      - hey, anyone there?
      - morning!
      - hello bot
      - namaste
      - Hi, I'm [Amara](name)
      - hello, my name is [Kenji](name)
      - hey this is [Sofía](name)
      - I'm [Oluwaseun](name)
      - my name is [Priya](name)
      - hi im [tom](name)
      - Good morning, this is [Fatima](name).
      - Hello! I am [Björn](name)
      - hey there, I'm [Mei](name)!
      - HI MY NAME IS [CARLOS](name)
      - "[Noah](name) here, hello"
      - hi, [Aisha](name) here
      - call me [Raj](name)
      - hello i'm [Siobhan](name)
      - Hi! My name's [Dmitri](name).
      - this is [Thandiwe](name)
      - hey, it's [Luca](name)
      - Good evening, I'm [Anne-Marie](name)
      - hi i am [venkatesh](name)
      - Hello, I'm [Zoë](name), nice to meet you
      - hiya, the name's [Kwame](name)
      - Hi there, my name is [Hiroshi](name)
      - Hey I'm [Abdullah](name)!
      - greetings, I am [Ingrid](name)
      - Hi I'm [Lakshmi](name)
      - hello this is [Mateo](name) speaking
      - you can call me [Nia](name)
      - Hello I'm [Siddharth](name).
      - hi, my name is [Mary Jane](name)
      - nice to meet you
      - hi again
      - Hi I'm [Wanjiru](name), good to meet you
      - i'm [yusuf](name), hi
      - I'm [Ben](name)
      - I'm [Chloe](name)
      - I'm [Arjun](name)
      - I'm [Kim](name)
      - I'm [Giulia](name)
      - I'm [Hassan](name)
      - I'm [Olga](name)
      - I'm [Pedro](name)
      - I am [Grace](name)
      - I am [Tariq](name)
      - I am [Lena](name)
      - This is [Marco](name)
      - this is [Joy](name)
      - It's [Emeka](name)

  - name: farewell
    description: Say goodbye
    dialogue_act: bye
    exact: true
    replies:
      - text: Goodbye, and safe travels!
      - text: Bye for now! Come back any time.
      - text: Take care, and thanks for stopping by.
      - text: See you next time!
    utterances:
      - bye
      - goodbye
      - see you
      - see you later
      - Bye for now!
      - good night
      - that's all for today
      - I'm done, bye
      - BYE
      - byee
      - talk to you later
      - take care
      - catch you later
      - gotta go
      - I have to go now
      - cya
      - have a nice day
      - farewell
      - ok bye
      - until next time
      - nothing else, goodbye
      - that will be all
      - see ya
      - later!
      - bye bye
      - signing off
      - I'm leaving now
      - ttyl
      - have a good one
      - goodby
      - all done here
      - speak soon
      - I'll be off then
      - end chat
      - no more questions, bye
      - Have a great evening, goodbye.
      - so long
      - night night
      - see you tomorrow
      - ciao
      - i'm finished
      - we're done here
      - alright, I'm heading out
      - bye, see you next time
      - logging off now
      - that's everything, bye
      - thanks, bye
      - thank you, goodbye
      - no, that's all
      - cheers, see you

  - name: thanks
    description: Say thank you
    dialogue_act: thank
    exact: true
    replies:
      - text: You're welcome!
      - text: My pleasure. Is there anything else you need?
      - text: Any time!
      - text: Glad I could help.
    utterances:
      - thanks
      - thank you
      - Thank you so much!
      - thx
      - ty
      - thanks a lot
      - many thanks
      - cheers
      - THANKS
      - thank u
      - much appreciated
      - I appreciate it
      - great, thanks
      - that helped, thank you
      - thanks for your help
      - perfect, thank you
      - thnaks
      - you've been very helpful
      - awesome thanks
      - ok thanks
      - thanks a million
      - I really appreciate your help
      - that's just what I needed
      - brilliant, cheers
      - thank you very much
      - grateful for the help
      - nice one
      - thanks so much for explaining
      - you're a lifesaver
      - tysm
      - thankyou
      - Thanks, that answers it.
      - that was useful
      - cool, thx
      - appreciate the quick answer
      - good job, thanks
      - thank you kindly
      - big thanks
      - lovely, thank you
      - got it, thanks
      - thanks mate
      - I owe you one
      - super helpful!
      - thanks again
      - wonderful, I'm grateful
      - thanks for the info

  - name: smalltalk
    description: Chat about the bot itself
    dialogue_act: inform
    exact: true
    replies:
      - text: I'm Kitewren's chatbot, and always glad of a chat. What can I help you with?
      - text: Just a friendly bot here, happiest when talking about travel. What's on your mind?
      - text: "I'm only a chatbot, so my life is simple: flights, parcels and good company. How can I help?"
      - text: I'm a bot, and better at travel questions than at small talk. Try me!
    utterances:
      - how are you
      - How are you doing today?
      - how's it going
      - what's up
      - are you a robot
      - are you a real person?
      - who are you
      - what's your name
      - who made you
      - how old are you
      - do you have feelings
      - sup
      - HOW ARE YOU
      - how r u
      - are you human
      - do you ever sleep
      - how's your day been
      - are you an AI
      - tell me about yourself
      - you're funny
      - do you like your job
      - I'm bored
      - where do you live
      - are you happy
      - what are you up to
      - am I talking to a bot
      - do you get tired
      - you're pretty smart
      - how have you been
      - what's your favourite colour
      - do you have any hobbies
      - can we be friends
      - are you alive
      - everything good with you?
      - hows life
      - do you like travelling
      - what are you exactly
      - i like you
      - are you having a good day
      - just wanted to chat
      - do you have a name
      - how do you feel
      - is this a chatbot
      - you doing ok?
      - what's new with you
      - do you dream

  - name: help
    description: Ask what the bot can do
    dialogue_act: request
    exact: true
    replies:
      - text: I can guide you through flights, orders, refunds, payments and your account, and answer questions about our policies. I can also create, read, list and delete files in this chat.
        buttons:
          - I need to book a flight
          - Where is my order?
          - I forgot my password
          - List my files
      - text: Ask me how to book or cancel a flight, track an order or reset a password, or about policies such as baggage. I can keep a few files for this chat, too.
        buttons:
          - I need to book a flight
          - Where is my order?
          - I forgot my password
          - List my files
      - text: I know about flights, shop orders, refunds, Plus and your wallet, and I can create, read, list and delete files here. Where shall we start?
        buttons:
          - I need to book a flight
          - Where is my order?
          - I forgot my password
          - List my files
      - text: I can point you the right way on bookings, deliveries, payments and complaints, answer policy questions and manage this chat's files. Pick one below, or just type.
        buttons:
          - I need to book a flight
          - Where is my order?
          - I forgot my password
          - List my files
    utterances:
      - help
      - what can you do
      - What can you help me with?
      - I need help
      - help me
      - show me the options
      - menu
      - HELP
      - how does this work
      - what can I ask you
      - hlep
      - i'm lost
      - what do you do
      - list your features
      - can you help me
      - I don't know what to ask
      - what are my options
      - how do I use this chat
      - what services do you offer
      - need some assistance
      - give me some examples
      - what are you able to do
      - main menu
      - where do I start
      - I'm confused, what can I type here?
      - show commands
      - what topics do you know about
      - can you assist me
      - help please
      - what kind of questions can you answer
      - guide me
      - how can you help
      - tell me what you can do
      - options
      - what is this bot for
      - i need a hand
      - instructions please
      - what else can you do
      - not sure how this works
      - Could you explain what you're good for?
      - what things can i do here
      - show help
      - wat can u do
      - get me started
      - what are your capabilities
      - I have a question

  - name: create_file
    description: Create an empty file
    dialogue_act: request
    slots:
      - name: filename
        required: true
        prompt: What should the new file be called?
    exact: true
    action: create_file
    replies:
      - text: Done! I created {filename}. It's empty.
        outcome: success
      - text: I made an empty file called {filename}.
        outcome: success
      - text: Your new, empty file {filename} is ready.
        outcome: success
      - text: I couldn't create that file. {reason}
        outcome: failure
        samples: [[reason, There is already a file called a.txt.]]
      - text: Sorry, no file was created. {reason}
        outcome: failure
        samples: [[reason, There is already a file called a.txt.]]
    utterances:
      - create a file called [todo.txt](filename)
      - make a new file [packing-list.md](filename)
      - new file [trip.csv](filename)
      - create [ideas.txt](filename)
      - Can you create a file named [budget_2027.xlsx](filename)?
      - create a file
      - make me a file
      - touch [log.txt](filename)
      - I need a new file called [itinerary.docx](filename)
      - CREATE FILE [README.MD](filename)
      - creat a file [a.txt](filename)
      - start an empty file named [draft.v2.md](filename)
      - please make [contacts.json](filename)
      - add a file called [visa.pdf](filename)
      - "[hotels.txt](filename), create that file please"
      - I'd like to create a new document
      - set up a blank file [expenses.csv](filename)
      - new file
      - generate a file with the name [data.yaml](filename)
      - could you make a text file for me
      - create an empty file
      - make a file and call it [shopping.txt](filename)
      - i want a new file, name it [plan-b.md](filename)
      - create file [script.py](filename)
      - add a new file to my workspace
      - make [summary-1.old.txt](filename)
      - Create a document named [letter.rtf](filename).
      - start a new file
      - mkae a file called [test.log](filename)
      - save a new blank file as [receipts.tsv](filename)
      - create a note called [reminders.txt](filename)
      - can i make a file
      - I want to create [index.html](filename)
      - create the file [config.ini](filename) for me
      - make a new document [journal.md](filename) please
      - add [tickets.txt](filename) as a new file
      - How do I create a file?
      - create a file [docs/route.txt](filename)
      - need an empty file named [scratch](filename)
      - begin a fresh file called [day1.txt](filename)
      - make file [x.dat](filename)
      - please create a new text file [café.txt](filename)
      - let's create a file named [goals.org](filename)
      - create new [places.xml](filename)
      - build me an empty file [out.bin](filename)
      - create a file [memo.txt](filename)

  - name: read_file
    description: Show a file
    dialogue_act: request
    slots:
      - name: filename
        required: true
        prompt: Which file would you like to read?
    exact: true
    action: read_file
    replies:
      - text: "Here is {filename}:\n{content}"
        outcome: success
        samples: [[content, Pack the passports.]]
      - text: "Contents of {filename}:\n{content}"
        outcome: success
        samples: [[content, Pack the passports.]]
      - text: "I opened {filename}:\n{content}"
        outcome: success
        samples: [[content, Pack the passports.]]
      - text: I couldn't read that file. {reason}
        outcome: failure
        samples: [[reason, There is no file called a.txt.]]
      - text: Sorry, I couldn't open it. {reason}
        outcome: failure
        samples: [[reason, There is no file called a.txt.]]
    utterances:
      - read [todo.txt](filename)
      - open [packing-list.md](filename)
      - show me [trip.csv](filename)
      - what's in [ideas.txt](filename)?
      - read a file
      - read the file [budget_2027.csv](filename)
      - Can you open the file called [itinerary.md](filename)?
      - cat [log.txt](filename)
      - display the contents of [contacts.json](filename)
      - READ FILE [README.MD](filename)
      - raed [a.txt](filename)
      - open a file
      - print [draft.v2.md](filename)
      - I want to see what's inside [hotels.txt](filename)
      - view [expenses.csv](filename)
      - "[plan-b.md](filename), read it to me"
      - what does [letter.txt](filename) say
      - show the contents of a file
      - please read out [shopping.txt](filename)
      - let me look at [data.yaml](filename)
      - open my file
      - read file
      - could you show me the text in [script.py](filename)
      - I'd like to read one of my files
      - load [config.ini](filename)
      - show file [summary-1.old.txt](filename)
      - pull up [reminders.txt](filename) please
      - contents of [test.log](filename)
      - what did I write in [journal.md](filename)
      - open the document [visa.txt](filename)
      - read me the note [day1.txt](filename)
      - view a file's contents
      - take a look inside [index.html](filename)
      - How do I open a file?
      - can i see [receipts.tsv](filename)
      - opne [tickets.txt](filename)
      - read [docs/route.txt](filename)
      - display a file
      - tell me what [goals.org](filename) contains
      - read the file named [scratch](filename)
      - check what is written in [memo.txt](filename)
      - show what's in that file
      - open up [places.xml](filename) for me
      - I need to read [café.txt](filename)
      - output the file [x.dat](filename)
      - read my document

  - name: delete_file
    description: Delete a file
    dialogue_act: request
    slots:
      - name: filename
        required: true
        prompt: Which file should I delete?
    exact: true
    action: delete_file
    confirm: true
    replies:
      - text: I deleted {filename}.
        outcome: success
      - text: Done, {filename} is gone.
        outcome: success
      - text: I removed {filename} from this chat's files.
        outcome: success
      - text: I couldn't delete that file. {reason}
        outcome: failure
        samples: [[reason, There is no file called a.txt.]]
      - text: Nothing was deleted. {reason}
        outcome: failure
        samples: [[reason, There is no file called a.txt.]]
    utterances:
      - delete [todo.txt](filename)
      - remove [packing-list.md](filename)
      - delete the file [trip.csv](filename)
      - delete a file
      - Can you delete the file called [ideas.txt](filename)?
      - rm [log.txt](filename)
      - erase [budget_2027.xlsx](filename)
      - get rid of [itinerary.docx](filename)
      - DELETE FILE [README.MD](filename)
      - delte [a.txt](filename)
      - remove a file
      - trash [draft.v2.md](filename)
      - I don't need [hotels.txt](filename) any more, delete it
      - please remove the file named [contacts.json](filename)
      - "[plan-b.md](filename) can be deleted"
      - throw away [expenses.csv](filename)
      - delete my file
      - wipe [data.yaml](filename)
      - I want to delete one of my files
      - could you erase a file for me
      - discard [letter.rtf](filename)
      - delete file
      - remove [script.py](filename) from my workspace
      - bin [shopping.txt](filename)
      - destroy the file [config.ini](filename)
      - del [test.log](filename)
      - Please delete [summary-1.old.txt](filename).
      - I'd like to remove the document [visa.pdf](filename)
      - How do I delete a file?
      - permanently delete [journal.md](filename)
      - remvoe the file [day1.txt](filename)
      - delete the note [reminders.txt](filename)
      - can i delete [receipts.tsv](filename)
      - clear out the file [index.html](filename)
      - erase that document
      - delete [docs/route.txt](filename)
      - need to get rid of a file
      - delete the file named [scratch](filename)
      - drop the file [goals.org](filename)
      - i made [memo.txt](filename) by mistake, remove it
      - go ahead and delete [photo.png](filename)
      - remove file [x.dat](filename)
      - trash a file please
      - delete [café.txt](filename) for me
      - I want [places.xml](filename) deleted
      - help me remove an old file
      - delete my files
      - remove all the files

  - name: list_files
    description: List your files
    dialogue_act: request
    exact: true
    action: list_files
    replies:
      - text: "Your files: {files}"
        outcome: success
        samples: [[files, 'todo.txt, trip.csv']]
      - text: "Files in this chat: {files}"
        outcome: success
        samples: [[files, 'todo.txt, trip.csv']]
      - text: "In your workspace: {files}"
        outcome: success
        samples: [[files, 'todo.txt, trip.csv']]
      - text: I couldn't list your files. {reason}
        outcome: failure
        samples: [[reason, The workspace is not available.]]
      - text: Sorry, I couldn't look in your workspace. {reason}
        outcome: failure
        samples: [[reason, The workspace is not available.]]
    utterances:
      - list my files
      - list files
      - show my files
      - what files do I have
      - ls
      - Which files are there?
      - show all files
      - LIST ALL FILES
      - lsit files
      - what's in my workspace
      - files
      - do I have any files
      - display my documents
      - give me a list of my files
      - can you list the files
      - show me everything I've saved
      - dir
      - what files have I created
      - view my files
      - see all my documents
      - file list please
      - what's in my folder
      - show the directory
      - I'd like to see which files exist.
      - are there any files here
      - list everything in the workspace
      - how many files do I have
      - tell me my file names
      - browse my files
      - my files
      - show folder contents
      - list the documents I made
      - what have I got stored
      - enumerate my files
      - could you show me all the files
      - list directory
      - which documents are saved
      - i forgot what my files are called
      - show me the file listing
      - print the list of files
      - any saved files?
      - what are the names of my files
      - let me see my files
      - overview of my files
      - show workspace
      - list all my notes

out_of_scope:
  # Things that the bot cannot do, or is told not to do.
  - what's the weather like in Paris
  - tell me a joke
  - who won the football last night
  - play some music
  - set an alarm for 7am
  - what is the capital of Australia
  - order me a pizza
  - book a table for two tonight
  - book a hotel room in Rome
  - I need a taxi to the station
  - rent a car for the weekend
  - translate good luck into French
  - what's 17 times 23
  - write me a poem
  - how tall is Mount Everest
  - recommend a good film
  - what's the price of gold
  - how do I bake bread
  - turn off the lights
  - who is the president of Brazil
  - send a text to my mum
  - latest news headlines
  - what time is it in Tokyo
  - how far away is the moon
  - my laptop won't start
  - I have a headache, what should I take
  - buy shares for me
  - best beaches in Thailand
  - do my homework
  - what is the meaning of life
  - remind me to water the plants
  - how many people live in Canada
  - convert 5 miles to kilometres
  - train tickets to Leeds
  - cancel my dentist appointment
  - track my running pace
  - read me a bedtime story
  - create a workout plan
  - list the planets
  - delete my browser history
  - open the garage door
  - why is the sky blue
  - can dogs eat grapes
  - teach me Spanish
  - when did the Roman empire fall
  - find a plumber near me
  - sing a song
  - what should I cook for dinner
  - directions to the nearest pharmacy
  - how do aeroplanes stay up
  - qwpo zxmn lkjh
  - blah blah blah
  - fjfjfj dkdk
  - lorem ipsum dolor sit amet
  - the cat sat on the mat
  - purple banana Tuesday
  - please don't remove budget.xlsx
  - do not erase my files
  - don't cancel my booking
  - never delete diary.md
  - write some text into plan.txt
  - rename a.txt to b.txt
  - delete my profile
  - erase my personal data
  - go back
  - back
  - take me back a step
  - I'll be back on Monday
  - do not end my subscription
  - create a profile
  - make me an account
  - read my horoscope
  - open a new account
  - show me my trips
  - list my reservations
  - I've lost my keys
  - I lost my ID card
  - forgot my jacket on the plane
  - write hi into the file
  - put some words in it
  - is the flight to Rome delayed
  - what's the status of flight KW210
  - when does my plane land
  - do you sell tents
  - do you have it in blue
  - do you offer travel insurance
  - do you have gluten-free options
  - do you serve drinks
  - I'd like to buy a backpack
  - tell me about insurance
  - tell me about delivery
  - what about visas
  - how about next week
  - and on Monday?
  - how much is this
  - how much does it cost
  - how much would that be
  - how much?
  # Remarks, which name nobody.
  - I'm furious
  - I'm so frustrated
  - I'm worried
  - I'm stuck
  - I am new to this
  - I'm back
  - I'm late
  - I'm not happy
  - this is amazing
  - I'm tired
  - I'm annoyed
  - I am so cold
  - i'm starving
  - I'm really upset
  - I am busy
  - I'm waiting
  - I'm fine
  - im sad
  - this is silly
  - this is useless
  - this is taking ages
  - this is wrong
  - it's urgent
  - you're no use
  - that didn't help
  - that's not what I asked
  # Policy details, which the documents answer.
  - what is the baggage allowance in business class
  - how heavy can my cabin bag be
  - how much does an extra bag cost on a flight
  - can I bring my dog on the flight
  - when does online check-in open
  - how early should I be at the gate
  - do babies need their own ticket
  - is a meal included on the flight
  - does it cost anything to choose a seat
  - can I take a power bank on the plane
  - what is the weight limit for checked luggage
  - can my child fly alone
  - what's the fee for cancelling a flight
  - are Saver tickets refundable
  - how late can a booking be cancelled
  - what happens if the airline cancels my flight
  - what happens if I miss my flight
  - is there a charge for changing the date of a ticket
  - can a ticket be transferred to someone else
  - how many days does a card refund take
  - what is your returns policy
  - which items cannot be returned
  - who pays for return shipping
  - are delivery charges refunded
  - how many days do I have to return an item
  - how much is express delivery
  - what is the minimum order for free shipping
  - do you ship internationally
  - how many delivery attempts does the courier make
  - who pays customs duty on an order
  - how long does standard shipping take
  - how long is a password reset link valid
  - how many characters must a password have
  - how many wrong attempts lock an account
  - do you support two-step verification
  - how many addresses can be saved
  - do you deliver to PO boxes
  - is there a fee for redirecting a parcel
  - which public holidays do you observe
  - what is the cut-off for same-day dispatch
  - how long does a complaint take to be resolved
  - what is the deadline for reporting damaged baggage
  - what compensation is there for a long delay
  - how much does the Plus subscription cost
  - what benefits come with membership
  - how long is the free trial
  - can a subscription be paused
  - is the annual plan refundable
  - which payment methods do you accept
  - can I pay in instalments
  - is there a surcharge for credit cards
  - how long does a pending charge last
  - what currencies do you take
  - which languages does support speak
  - how quickly are emails answered
  - does wallet credit expire
  - what is the maximum wallet balance
  - what's the smallest top-up allowed
  - can wallet money be withdrawn to a bank
  - is there a warranty on suitcases
  - how many kilos are allowed per passenger
  - what size can hand luggage be
  - can I change the date of my flight
  - I need to move my flight to another day
  - change my booking
  - reschedule my flight
  - my flight is delayed
  - you cancelled my flight
  - the airline has cancelled our flight
  - can I cancel a flight without paying
  - I want to cancel an order
  - cancel the order that I just placed
  - please cancel order ORD3020
  - I want to send an item back
  - I'd like to return these boots
  - how do I top up my wallet
  - add credit to my wallet
  - can I pay with cash
  - do you take Apple Pay
  - can I pay by bank transfer
  - how do I close my account
  - I want my account deleted
  - update my e-mail address
  - how can I change the email on my account
  - remove a saved card
  - delete my payment method
  - stop sending me marketing emails
  - unsubscribe me from the newsletter
  - what is Kitewren Plus
  - how much is a Plus membership
  - I'd like to subscribe to Plus
  - how do I become a member
  - how do I register
  - sign me up
  - will it cost me to cancel Plus
  - cancel order 552019, I bought it by mistake
  - cancel my shop order ORD-7745
  - my luggage never turned up at the airport
  - the airline lost my bag
  - my bag came off the belt damaged
  - the item arrived faulty
  - the backpack came torn
  - you sent the wrong size
  - I received the wrong product
  - we landed 5 hours late, can I claim anything
  - my flight was delayed for three hours
  - you billed me twice
  - there are two charges for one ticket
  - can I take money out of my wallet
  - how much is delivery
  - how much is a seat upgrade
  - do I get my money back if I cancel a flight
