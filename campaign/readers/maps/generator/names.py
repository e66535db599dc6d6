"""Place names: a root, and an ending that suits the terrain."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count, cycle
from random import Random

from campaign.rules.terrain import Terrain

_TRIES_BEFORE_EPITHET = 12


@dataclass(frozen=True)
class Tongue:
    """Word lists, split at spaces. `epithets` gives those that agree with a name."""

    roots: str
    endings: Mapping[Terrain, str]
    epithets: Callable[[str], str]


def _russian_epithets(name: str) -> str:
    if name.endswith("е"):
        return "Верхнее Нижнее Старое Новое Малое Большое Дальнее Ближнее Северное Южное"
    return "Верхний Нижний Старый Новый Малый Большой Дальний Ближний Северный Южный"


TONGUES = {
    "en": Tongue(
        roots="""Alder Amber Ash Barrow Bell Birch Black Boar Bram Briar Bright Cinder Cold Copper
        Crane Crow Dawn Deep Dun Dusk Elder Elm Ember Fair Fallow Fern Flint Fox Gold Grey Hare
        Hart Hawk Hazel High Holly Iron Ivy King Lark Long Marl Mist Moon Moss Oak Otter Owl Pike
        Raven Red Rook Rose Rowan Rune Sable Salt Silver Star Stone Storm Swan Thorn Whit Wild
        Willow Wind Wolf Wren Yew""",
        endings={
            Terrain.PLAINS: "field mead ton stead bury wick lea garth gate acre",
            Terrain.FOREST: "wood holt shaw grove hurst weald glade chase",
            Terrain.HILLS: "down hill wold combe dale knoll rise howe",
            Terrain.MOUNTAINS: "peak crag fell horn spire tor ridge pass",
            Terrain.RIVER: "ford brook bridge bourne water beck weir bank",
            Terrain.MARSH: "fen mire marsh mere moor carr pool sedge",
            Terrain.DESERT: "sand dune waste well scar dust flats reach",
            Terrain.TUNDRA: "frost rime snow drift heath watch cairn mark",
        },
        epithets=lambda name: "Upper Lower Old New Little Great Far North South East West",
    ),
    "ru": Tongue(
        roots="""Бело Черно Красно Сине Злато Сребро Светло Темно Ясно Тихо Дивно Старо Ново Добро
        Люто Мило Свято Вольно Дико Глухо Круто Долго Широко Высоко Зелено Серо Сизо Рыже Медно
        Ветро Громо Звездо Луно Огне Камне Волко Туро Лисо Сово Орло Врано Соколо Змее Коне Дубо
        Клено Липо Вербо Терно Ело Медо Хмеле Росо Дымно Буре Зоре Пусто Девяти Семи Трёх Криво
        Остро Велико Княже""",
        endings={
            Terrain.PLAINS: "полье лужье травье град дол селье дворье стан посад",
            Terrain.FOREST: "лесье бор борье древье гай",
            Terrain.HILLS: "холмье холм яр лог курган увал долье",
            Terrain.MOUNTAINS: "горье скалье кряж рог верх зуб",
            Terrain.RIVER: "речье брод водье мостье плёс ключ бережье ток",
            Terrain.MARSH: "болотье мошье озерье мох пруд затон",
            Terrain.DESERT: "степье песчанье жар шлях кут",
            Terrain.TUNDRA: "снежье ледье зимье снег край",
        },
        epithets=_russian_epithets,
    ),
}


def name_places(random: Random, terrain: Mapping[int, Terrain], language: str) -> dict[int, str]:
    """A different name for each place. No root returns until all have had their turn."""
    tongue = TONGUES[language]
    words = tongue.roots.split()
    roots = cycle(random.sample(words, len(words)))
    places: dict[str, int] = {}
    for cell in random.sample(sorted(terrain), len(terrain)):
        for attempt in count():
            root, ending = next(roots), random.choice(tongue.endings[terrain[cell]].split())
            name = root + ending
            if attempt >= _TRIES_BEFORE_EPITHET:
                name = f"{random.choice(tongue.epithets(name).split())} {name}"
            if name not in places and not _stutters(root.lower(), ending):
                places[name] = cell
                break
    return {cell: name for name, cell in places.items()}


def _stutters(root: str, ending: str) -> bool:
    return root[-1] == ending[0] or root[:3] == ending[:3]
