"""What is known of each language's words. In other languages, only frequency tells which words matter."""

# Grammar, then the small talk that people wrap a question in.
STOPWORDS = {
    "en": """
        a about above am an and any anybody anyone anything are aren as at be because been being but by
        can cannot could couldn d did didn do does doesn doing don dont for from had has have having he
        her here hers him his how i if im in into is isn it its itself ive just ll m many may me might
        mine much must my myself of on or our ours re s shall she should so some something such t than
        that the their theirs them then there these they this those to too us ve very was wasn we were
        what whats when where whether which who whom whose why will with won would you your yours
        yourself also really get gets got getting hello hi hey oh ok okay
        yes yeah yep no nope um please pls thanks thank sorry bye goodbye
    """,
    "es": """
        a al algo como con cual cuales cuando cuanta cuantas cuanto cuantos de del donde el ella ellos
        en es esa ese eso esta estan este esto fue ha hay la las le lo los me mi mis nos o para pero por
        puede puedo que quien se si son su sus te tengo tiene tu un una unas unos y yo hola gracias
        favor vale no adios quiero quisiera saber necesito gustaria
    """,
    "fr": """
        a ai au aux avec c ce ces cet cette combien comment d dans de des dois du elle en est et etre
        faut il ils j je l la le les m ma me mes mon n ne nos notre nous on ou par peut peux pour
        pourquoi puis qu quand que quel quelle quelles quels qui quoi s sa se ses son sont suis sur t tu
        un une vos votre vous y bonjour salut merci oui non plait veux voudrais savoir aimerais
    """,
    "de": """
        am an auf aus bei bin bis darf das dass dem den der des die du ein eine einem einen einer eines
        er es fur gibt habe haben hat ich ihr ihre im in ist kann konnen man mein meine meinem meinen
        meiner mich mir mit muss oder sich sie sind und uns viel viele vom von wann war warum was welche
        welcher welches wenn wer werden wie wir wird wo zu zum zur hallo danke bitte ja nein mochte
        wissen gerne
    """,
    "pt": """
        a ao aos as com como da das de do dos e ela ele em essa esse esta este eu foi ha isso me meu
        meus minha minhas na nas no nos o onde os ou para pode por posso qual quais quando quanta
        quantas quanto quantos que quem sao se seu sua tem tenho um uma voce ola oi obrigado obrigada
        favor sim nao quero gostaria saber
    """,
    "it": """
        a ai al alla che chi ci come con cosa da dei del della di dove e gli ha ho i il in io l la le lo
        mi mia mio nel nella o per perche posso puo qual quale quali quando quanta quante quanti quanto
        se si sono su un una uno ciao buongiorno grazie favore no vorrei voglio sapere
    """,
    "hi": """
        आप इस उस एक और कब कर करना करें कहाँ कहां का कि कितना कितनी कितने किस की कृपया के कैसे को कौन
        क्या क्यों तक तो था थी थे ने पर भी मुझे में मेरा मेरी मेरे मैं यह या लिए वह सकता सकती सकते से हम
        हूँ हूं है हैं हो होता होती नमस्ते धन्यवाद हाँ नहीं
    """,
    "ar": """
        أنا أو أين إلى التي الذي على عن في كم كيف لماذا ما ماذا متى مع من هذا هذه هل هو هي يمكن يمكنني
        مرحبا شكرا نعم لا
    """,
    "ru": """
        а в вы где для до если за и из или к как какая какие какой когда кто ли меня мне могу мое можно
        мои мой моя мы на о от по почему с сколько у что это я привет здравствуйте спасибо пожалуйста да
        нет
    """,
    "zh": """
        的 了 吗 呢 吧 啊 是 我 你 您 们 请 问 什 么 怎 哪 多 少 几 可 以 能 在 有 和
        这 那 个 好 谢 想
    """,
    "ja": "の は が を に で と も か す ま い ど こ れ な ん く ら 何 私",
}

# Words that shape a question more than they name its subject: "how long does it take".
LIGHT_WORDS = {"en": "take make go happen long often soon far old time like"}

# Phrases whose words do count elsewhere: "I need help with", but "health needs" and "help desk".
PREAMBLES = {
    "en": r"""
        \b(?:
            good\ (?:morning|afternoon|evening|day)
          | (?:i|we)(?:\ [a-z]+){0,2}?\ (?:like|love|want|wanted|need|needed|wish|wonder|wondering|
                trying|looking|curious|interested|hoping)
                (?:\ (?:you\ )?to\ (?:know|learn|ask|find\ out|understand|hear|look))?
          | (?:tell|show|give|help|inform|explain\ to|let)\ (?:me|us)(?:\ know|\ out|\ understand)?
          | (?:you|u)\ (?:please\ )?(?:help|explain|provide)
          | (?:(?:a\ few|a\ little|more)\ )?(?:help|information|info|details|questions?|guidance|
                advice|doubts?|more|bit|assistance)
                \ (?:about|on|with|of|regarding|related|concerning|understanding)
          | (?:some|little)\ (?:help|information|info)
          | (?:what|which)\ (?:kind|sort|type)s?
        )\b
    """,
}

ABBREVIATIONS = {
    "en": {
        **dict.fromkeys(("kg", "kgs", "kilo", "kilos"), "kilogram"),
        **dict.fromkeys(("lb", "lbs"), "pound"),
        **dict.fromkeys(("hr", "hrs"), "hour"),
        **dict.fromkeys(("min", "mins"), "minute"),
        "cm": "centimetre",
        "km": "kilometre",
        "max": "maximum",
    },
}
