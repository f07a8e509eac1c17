"""The items that the game's own rules name."""

FLINT_AND_STEEL = "flint_and_steel"
BUCKETS = ("bucket", "water_bucket", "lava_bucket")  # indexed by fluid
BRUSHES = ("sphere_brush", "box_brush", "smooth_brush", "flatten_brush", "paint_brush")
WAND = "wand"
RAW_FISH = "raw_fish"
BONE_MEAL = "bone_meal"
BOW = "bow"
SHEARS = "shears"
BOAT = "boat"  # its kind of entity too
FISHING_ROD = "fishing_rod"
FISH_BUCKET = "fish_bucket"  # its stack's data is the species
TREASURE_MAP = "treasure_map"  # its stack's data is where it leads
REDSTONE = "redstone"
