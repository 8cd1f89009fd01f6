"""The words around a creature's name in a table's row, as regular expressions.

A word before a name that no list has gives no creature, so a gap here costs a miss and not a mistake.
"""


def _any_of(words: str) -> str:
    """A space parts the choices, and an underscore stands for a space."""
    return rf"(?:{'|'.join(words.split()).replace('_', ' ')})(?![\w'’-])"


_UP_TO_TWENTY = """
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty
"""
COUNTS = {word: count for count, word in enumerate(_UP_TO_TWENTY.split(), 1)}
COUNTS |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "hundred": 100, "two hundred": 200}
COUNTS |= {"half a dozen": 6, "dozen": 12, "two dozen": 24, "three dozen": 36, "score of": 20}
COUNTS |= {"lone": 1, "single": 1, "solitary": 1, "pair of": 2, "couple of": 2, "brace of": 2, "trio of": 3}
COUNT = _any_of(" ".join(word.replace(" ", "_") for word in sorted(COUNTS, key=len, reverse=True)))

# They say how a creature is or what it does, and leave it the same kind.
QUALITY = _any_of("""
    adult aged aggressive ambushing ancient angry armed armou?red bickering big blind bored brutish cautious
    charging circling cowardly crazed cruel cunning curious dancing desperate drunk(?:en)? dying
    elder(?:ly)? enormous enraged escaped evil exhausted famished fat female feral ferocious few fierce
    filthy fleeing foraging friendly frightened furious gaunt grazing greedy grizzled grumpy half-starved
    heavily hidden hostile howling huge hulking hungry hunting injured large lazy lean lonely lost lurking
    mad male mangy many marauding massive mated mischievous more mounted nervous nesting noisy normal old
    one-eyed ordinary patrolling playful poisonous prowling rabid ragged raiding rampaging ravenous renegade
    resting restless roaming rogue roving savage scared scarred scavenging scouting several shambling shy
    sick singing sleeping sleepy slumbering snarling some stalking starved starving stray surly territorial
    thirsty tired travell?ing ugly very veteran vicious wandering wary weary well-armed wild wounded young
    arguing bathing bellowing boasting brawling cackling carousing chanting chattering cheering cowering
    creeping cursing dozing drinking drooling feasting feuding fishing gambling giggling grinning growling
    grumbling hiding hissing jeering laughing limping looting lounging marching migrating moaning muttering
    passing praying quarrell?ing retreating roaring screaming shivering shouting skulking slavering sneaking
    snoring squabbling waiting weeping whistling
""")
# They make it another kind, when they follow its name: "wolves, dire".
SORT = _any_of("""
    aquatic arctic black blue cave dark deep desert dire fire flying frost giant gr[ae]y green half ice
    marine mountain phase polar red rock sand sea shadow small snow spectral stone swamp tiny undead vampire
    water were white winged winter wood
""")
GROUP = _any_of("""
    (?:band brood camp caravan clan cluster colon(?:y|ie) column compan(?:y|ie) coven crew den encampment
    famil(?:y|ie) flight flock gang group handful herd horde host lair mob nest pack part(?:y|ie) patrol
    pride procession squad tribe troop war[-_]?band)s? ambush dozens
""")
# What follows the name of a people: "goblin scouts".
ROLE = _any_of("""
    (?:archer ambusher bowm[ae]n captain champion chief(?:tain)? crossbowm[ae]n deserter envoy forager guard
    king leader lookout lord marauder mercenar(?:y|ie) merchant miner outrider pilgrim prospector queen
    raider refugee scout sentinel sentr(?:y|ie) shaman skirmisher slaver soldier spearm[ae]n sp(?:y|ie) thug
    trader travell?er warlord warrior wolf[-_]rider brave cook drummer fisherm[ae]n looter messenger porter)s?
""")
# "Dragon warriors" are no dragons.
NO_PEOPLE = r"\b" + _any_of("""
    ant ape beetle boar centipede crab crocodile dragon horse lion lizard mule rat scorpion snake spider
    toad unicorn weasel wolf
""")
# "Goblin hunters" are goblins, but "vampire hunters" are after one.
PURSUER = _any_of("(?:hunter poacher skinner tracker trapper herder priest)s?")
HUNTING_PEOPLE = _any_of("""
    bugbear caveman centaur dwarf elf gnoll gnome goblin halfling hobbit hobgoblin kobold nomad orc
""")
# Creatures that are spoken of with one of these are only talk.
SAYS = _any_of("(?:claim report say shout swear warn whisper)s? cries insists said tells?")
# Names that head a list of sorts, so that the next word matters even after the plural.
FAMILY = _any_of("m[ae]n (?:beetle dragon elemental giant horse lizard lycanthrope snake spider toad)s?")
# Creatures whose names are everyday words, and so count only with a number: "shadows dance on the walls".
EVERYDAY = _any_of("(?:medium noble shadow trader veteran)s?")
BAGGAGE = r"\b" + _any_of("(?:horse mule)s?")

# After one of these, the name before it was a noun: "an ogre in a ditch".
LINK = _any_of("""
    a about above across after ahead alone along among an and approaches around asleep astride at atop
    attacks awake behind below beneath beside blocks_the by called demands disguised down each east from
    guards_(?:an?|the) here his in inside into is its led lurks named near nearby north off on or out
    outside over overhead past plus sleeps south that the their through to towards? under up upon w(?=/)
    wants west which who whose with within without
""")
# What follows one of these is its object, where "cooking" might describe a pot.
DOING = _any_of("""
    are attacking carrying chasing collecting demanding devouring dragging driving eating escorting
    following gathering gnawing guarding hauling herding leading offering picking pursuing riding seeking
    selling stalking wearing wielding
""")
# They tell of a creature that is not there to be met.
ABSENT = _any_of("""
    (?:bone cadaver carcass(?:e)? carving corpse costume drawing dream engraving etching marking sighting
    warning webbing dropping effig(?:y|ie) egg figurine footprint fresco(?:e)? grave hoofprint idol illusion
    legend mosaic mural painting picture print rumou?r sculpture sign skull statue tale tapestr(?:y|ie)
    trace track troph(?:y|ie) vision)s? abandoned bod(?:y|ies) burnt butchered carved chance dead deceased
    deserted dung empty evidence formerly fossili[sz]ed gone hanged illusory impaled killed mention murdered
    no none painted passed petrified remains sculpted skinned slain slaughtered spoor stuffed
    turned_to_stone
""")
PAST = _any_of("""
    ate built came_this died dug had ha(?:ve|s)_(?:been|died|fled|left|moved) left made once slew stole took
    used was were
""")
# They may bear the likeness or the name of the creatures that follow: "a shield with three lions".
EMBLAZONED = _any_of("(?:banner crest flag fountain gibbet inn shield tavern)s?")
GEAR = _any_of("(?:axe bow club spear sword)s?")
# What may come between a name and word of its death: "orcs, all lying dead".
STATE = _any_of("""
    all already are both found freshly is just lay lies? long lying newly now only quite recently
    since
""")
# What puts the creatures after it on the scene.
PRESENT = _any_of("""
    (?:ambushed attacked besieged chased cornered eaten guarded haunted held infested inhabited manned
    occupied patrolled pursued surrounded watched)_(?:by|with) home_(?:to|of) there_(?:is|are) full_of
    (?:you party)_(?:see meet find encounter spot)s? (?:hide conceal house shelter)s
""")
# What creatures are met with, where a chess set with two dragons has none.
HOST = _any_of("""
    (?:barge barrow boat bridge cabin camp caravan cart castle cave cavern chamber clearing crypt farm ford
    fort hall hut knight lair merchant mill mine noble pedlar pit pool priest room ruin ship shrine tomb tower
    wagon watchtower)s?
""")
# A heading, or a class of creatures, before a name: "Animal: wolf".
LABEL = _any_of("""
    (?:ambush animal cat creature demi-?human encounter flyer foe human humanoid insect lair monster name
    npc occupant patrol result undead vermin)s?
""")
