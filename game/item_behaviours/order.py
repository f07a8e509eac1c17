"""The behaviours of items, in order. An item has the first that suits it."""

from voxelsea.game.core.item_behaviour import ItemBehaviour
from voxelsea.game.item_behaviours import farming, placing, tools

ITEM_BEHAVIOURS: tuple[type[ItemBehaviour], ...] = (
    tools.Gear,
    placing.Food,
    tools.Brush,
    tools.TreasureMap,
    placing.SpawnEgg,
    tools.FlintAndSteel,
    farming.Hoe,
    farming.Shovel,
    tools.Redstone,
    farming.BoneMeal,
    tools.Bucket,
    placing.PlainItem,
)
