"""An example to copy: look up an order, and give the reply its `{status}` and `{carrier}`."""

from engine.actions.base import ActionError

_SAMPLE_ORDERS = {
    "ORD1001": {"status": "being packed", "carrier": "DHL"},
    "ORD1002": {"status": "on its way", "carrier": "UPS"},
    "ORD1003": {"status": "delivered", "carrier": "FedEx"},
}


def look_up_sample_order(order_id: object) -> dict[str, str]:
    order = _SAMPLE_ORDERS.get(str(order_id).upper().replace("-", ""))
    if order is None:
        raise ActionError(f"There is no order {order_id}. The sample orders are {', '.join(_SAMPLE_ORDERS)}.")
    return order
