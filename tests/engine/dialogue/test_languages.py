"""Small bots in Spanish and Chinese: a dozen utterances an intent, so the parser alone often errs."""

import pytest

from engine import Builder, Slot
from engine.bundle import Bundle


def trained(builder, factory):
    folder = factory.mktemp("language") / "bundle"
    builder.train(folder)
    return Bundle.load(folder)


@pytest.fixture(scope="module")
def spanish(tmp_path_factory):
    bot = Builder("viajes", language="es")
    bot.add_text("En clase turista puedes llevar 20 kilos de equipaje.", title="Normas")
    bot.add_intent(
        "volar",
        slots=[
            Slot("origen", required=True),
            Slot("destino", required=True),
            Slot("fecha", "date"),
            Slot("plazas", "number"),
        ],
        utterances=[
            "quiero un vuelo",
            "necesito un billete de avión",
            "quiero volar de [Madrid](origen) a [Lima](destino)",
            "vuelo a [Málaga](destino)",
            "un vuelo desde [Bilbao](origen)",
            "billete de [Sevilla](origen) a [Oslo](destino) para [mañana](fecha)",
            "quiero ir a [Quito](destino) el [viernes](fecha)",
            "vuelo de [Bogotá](origen) a [Roma](destino) el [3 de mayo](fecha)",
            "reserva [dos](plazas) plazas a [París](destino)",
            "quiero volar desde [Valencia](origen) a [Londres](destino) para [3](plazas) personas",
        ],
        replies=["Vuelo de {origen} a {destino}."],
        exact=True,
    )
    bot.add_intent("borrar", utterances=["borrar mi cuenta", "darme de baja"], replies=["Ya."], confirm=True)
    return trained(bot, tmp_path_factory)


@pytest.fixture(scope="module")
def chinese(tmp_path_factory):
    bot = Builder("旅行", language="zh")
    bot.add_text("经济舱可以免费托运20公斤行李。小型宠物可以带进客舱。", title="规定")
    bot.add_intent(
        "订票",
        slots=[Slot("出发地", required=True), Slot("目的地", required=True), Slot("日期", "date")],
        utterances=[
            "我要订机票",
            "帮我订一张票",
            "订一张去[成都](目的地)的票",
            "我想从[北京](出发地)飞到[上海](目的地)",
            "从[广州](出发地)到[西安](目的地)的机票",
            "订[明天](日期)去[杭州](目的地)的机票",
            "我要从[深圳](出发地)出发",
            "买一张[周五](日期)从[南京](出发地)去[重庆](目的地)的票",
            "去[武汉](目的地)的航班",
            "帮我订从[天津](出发地)到[大同](目的地)的票",
        ],
        replies=["从{出发地}到{目的地}。"],
        exact=True,
    )
    bot.add_intent("营业时间", utterances=["你们几点开门", "营业时间是什么"], replies=["九点。"])
    bot.add_intent("注销", utterances=["注销我的账户", "删除账号"], replies=["已注销。"], confirm=True)
    return trained(bot, tmp_path_factory)


@pytest.mark.parametrize(
    ("texts", "slots"),
    [
        (["quiero volar de San José a El Salvador"], {"origen": "San José", "destino": "El Salvador"}),
        (["vuelo de Trinidad y Tobago a Lima"], {"origen": "Trinidad y Tobago", "destino": "Lima"}),
        (["quiero un vuelo", "desde La Paz", "Las Palmas"], {"origen": "La Paz", "destino": "Las Palmas"}),
        (["quiero un vuelo", "salgo de Murcia"], {"origen": "Murcia"}),
        (["quiero un vuelo", "Murcia", "no, perdón, Granada"], {"origen": "Granada"}),
        (["quiero un vuelo", "¿puedes repetir?", "eres inútil"], {}),
        (["vuelo a Málaga para una persona"], {"destino": "Málaga", "plazas": 1}),
    ],
)
def test_spanish_values_are_whole_and_an_article_is_no_number(chat_with, spanish, texts, slots):
    assert chat_with(spanish).say(*texts).slots == slots


@pytest.mark.parametrize("text", ["olvidalo", "canselar", "no quiero volar"])
def test_a_spanish_task_can_be_cancelled(chat_with, spanish, text):
    assert chat_with(spanish).say("quiero un vuelo", text).kind == "cancelled"


@pytest.mark.parametrize(
    ("text", "kind"),
    [("si", "reply"), ("claro que sí", "reply"), ("claro que no", "cancelled"), ("si no hay más", "confirm")],
)
def test_only_a_spanish_yes_confirms(chat_with, spanish, text, kind):
    assert chat_with(spanish).say("borrar mi cuenta", text).kind == kind


@pytest.mark.parametrize("text", ["no lo sé", "ni idea", "¿cuánto cuesta el exceso de equipaje?"])
def test_a_spanish_hesitation_or_question_changes_no_value(chat_with, spanish, text):
    assert chat_with(spanish).say("un vuelo desde Bilbao", text).slots == {"origen": "Bilbao"}


def test_a_chinese_span_counts_characters(chat_with, chinese):
    (value,) = chat_with(chinese).say("订一张去成都的票").parse.slots

    assert (value.name, value.value, value.start, value.end) == ("目的地", "成都", 4, 6)


def test_a_chinese_task_is_filled_and_corrected(chat_with, chinese):
    turn = chat_with(chinese).say("我要订机票", "再说一遍", "青岛", "去乌鲁木齐", "改成后天")

    assert turn.slots == {"出发地": "青岛", "目的地": "乌鲁木齐", "日期": "2027-03-12"}


@pytest.mark.parametrize(("text", "answer"), [("行李可以带多少公斤", "20公斤"), ("可以带宠物吗", "客舱")])
def test_a_chinese_question_needs_no_question_mark(chat_with, chinese, text, answer):
    turn = chat_with(chinese).say("我要订机票", text)

    assert answer in turn.reply
    assert turn.state["tasks"][0]["values"] == []


@pytest.mark.parametrize(
    ("text", "kind"),
    [("好的，谢谢", "reply"), ("不可以", "cancelled"), ("可以吗", "confirm"), ("是什么意思", "confirm")],
)
def test_only_a_chinese_yes_confirms(chat_with, chinese, text, kind):
    assert chat_with(chinese).say("注销我的账户", text).kind == kind
