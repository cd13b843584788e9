"""Card lists as designers keep them, in the bytes that their programs save, and the cards that they mean."""

from typing import NamedTuple


class CardList(NamedTuple):
    content: bytes
    ids: list[str]
    """Of the first copy of each card."""
    cards: int
    warnings: int = 0


def _windows(text):
    return text.replace("\n", "\r\n").replace("↵", "\n")


CARD_LISTS = {
    # Excel's "CSV UTF-8": a title, a margin, a note beside the table, and totals.
    "harbour.csv": CardList(
        _windows("""\
,Harbour Town v0.4,,,,,,
,,,,,,,
,Qty,Card Name,Cost ($),VP, EFFECT TEXT ,,
,4,Baker's Café,2,1,"Gain 1 coin.↵Then say ""thank you"".",,too cheap?
,2,Tower,5,3,Nothing.  Just tall.,,
,,Tower #2,"1,200,000",,# of towers ≥ 2: win.,,
,3,R&D,0,-1,"Draw, then discard.",,
,9,Total,,3,,,
,,,,,,,
""").encode("utf-8-sig"),
        ["Bakers_Café", "Tower", "Tower2", "R_D"],
        10,
    ),
    # Excel in Germany.
    "wald.csv": CardList(
        _windows("""\
Karte;Anzahl;Gewicht;Text
Großer Bär;2;2,5;Frisst Honig, Beeren und Fisch
Fuchs;3;0,25;"Schlau; sehr schlau"
Eule;1;1,125;
""").encode("utf-8-sig"),
        ["Großer_Bär", "Fuchs", "Eule"],
        6,
    ),
    # Excel's "Unicode Text".
    "spirits.tsv": CardList(
        _windows("""\
ID\tTitle\tCopies\tPower\tFlying?\tKeywords
SP-01\t狐の嫁入り\t2\t3\tFALSE\tfox, rain
SP-02\tNine Tails\t1\t9\tTRUE\t"fox,↵elder"
SP-03\tLantern\t4\t0\tTRUE\t
""").encode("utf-16"),
        ["SP-01", "SP-02", "SP-03"],
        7,
    ),
    # Google Sheets: bare quotes, captions over sections, and tick boxes that run on below the cards.
    "duel.tsv": CardList(
        b"""\
#\tName\tType\tCost\tStats\tFlavour\tArt done
Creatures\t\t\t\t\t\t
1\tAsh Wolf\tcreature\t2\t2/1\t"Run," it said.\tTRUE
2\tMimic\tcreature\tX\t*/*\t\tFALSE
Spells\t\t\t\t\t\t
3\tFire!\tspell\t1\t\tHot.\tFALSE
4\t+1 Sword\tspell\t3\t\t\tFALSE
\t\t\t\t\t\tFALSE
\t\t\t\t\t\tFALSE""",
        ["Ash_Wolf", "Mimic", "Fire", "plus_1_Sword"],
        4,
        warnings=1,
    ),
    # Numbers: the table's name on a line of its own, and its own line break.
    "garden.csv": CardList(
        """\
Table 1
Name,Season,Rolls,Points,Description
Cre\u0300me Rose,spring,"1, 2",2,Blooms.\u2028Twice.
Fern,summer,6,1.5,Shade\u00a0lover
Moss,winter,,,
""".encode(),
        ["Crème_Rose", "Fern", "Moss"],
        3,
    ),
    # Cards that have no names.
    "gems.csv": CardList(
        b"Tier,Colour,Points,Ruby,Onyx\n1,red,0,,3\n1,blue,0,2,1\n1,red,1,4,\n2,blue,2,2,3\n",
        ["1", "2", "3", "4"],
        4,
    ),
    # One column of sentences.
    "prompts.csv": CardList(
        b'Prompt\nWho here would last the longest on a desert island with only a spoon?\n"Sing, badly."\n',
        ["1", "2"],
        2,
    ),
}
