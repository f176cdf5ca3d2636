"""Names that a table may really use, and that a careless screen gets wrong."""

LONG = "Maximiliana Wolfeschlegel"
CJK = "山田さくら 王小明"
ARABIC = "فاطمة الزهراء"
CYRILLIC = "Александра"
MARKUP = "[b]Bo[/b] &bl;{0}%s"
NAMES = (LONG, CJK, ARABIC, MARKUP, CYRILLIC)
