"""A game played through its one door, with no window."""

from loaded_dice import LoadedDice
from msgspec.structs import replace

from engine.campaign.caster import Caster
from engine.campaign.casts.talents import TalentCast
from engine.campaign.casts.terms import TalentTerms
from engine.campaign.files import open_campaign, unsaved_campaign
from engine.play import intents as do
from engine.play.bodies import Target
from engine.play.game import Game
from engine.play.search import lexicon_for, offers, search, ways_to_improvise
from engine.play.talent_plan import TalentPlan
from engine.play.viewers import GM, TABLE, player_of
from engine.present.in_play import describe_due


class Table:
    def __init__(self, campaign=None):
        self.dice = LoadedDice()
        self.campaign = campaign or unsaved_campaign()
        self.game = Game(self.campaign, self.dice)
        self.morwen, self.tobias, self.ilse, self.ansel = (c.id for c in self.campaign.casters[:4])

    def do(self, *intents, sender=GM):
        for intent in intents:
            self.game.intent(intent, sender)

    def as_player(self, caster_id, *intents):
        """Returns what that player then sees."""
        self.do(*intents, sender=player_of(caster_id))
        return self.game.view_for(player_of(caster_id))

    def send(self, caster_id, dice=None):
        """Returns the id of the request."""
        return self.as_player(caster_id, do.SendCast(caster_id, dice)).requests[0].id

    def restart(self, is_killed=False):
        """For a campaign that has a file."""
        if is_killed:
            self.campaign.close()
        else:
            self.game.close()
        self.campaign = open_campaign(self.campaign.store.path)
        self.game = Game(self.campaign, self.dice)

    def type(self, caster_id, *texts):
        self.do(*(do.TypeDice(caster_id, text) for text in texts))

    def throw(self, caster_id, *faces):
        """Throw these faces, and leave them in the air."""
        self.dice.next = list(faces)
        self.do(do.Choose(caster_id, pool=len(faces)), do.Roll(caster_id))

    def summon(self, dice="12155"):
        self.do(do.ChooseMatrixSpell(self.ansel, "Summon"))
        self.type(self.ansel, dice)
        self.do(do.PickHeight(self.ansel, int(max(dice))))
        self.type(self.ansel, "34")

    def chant(self, dice):
        """Turn to Ansel, and begin his chant."""
        self.do(do.Select(self.ansel), do.ChooseMatrixSpell(self.ansel, "Circle of Salt"))
        self.type(self.ansel, dice)

    def choose_under_secret(self, spell):
        """For Morwen. It leaves the switch off again."""
        self.do(do.ToggleSecret(self.morwen))
        self.do(do.ChooseSpell(self.morwen, spell))
        self.do(do.ToggleSecret(self.morwen))

    def add_bree(self, **facts):
        """Add a second Matrix caster, and return her id."""
        ansel = self.view.caster(self.ansel)
        self.do(do.AddCaster(replace(ansel, name="Sister Bree", **facts), as_copy=True))
        return self.view.plan.caster.id

    def add_foes(self, name, how_many=1, hit_points="", **facts):
        """Returns their ids."""
        before = {each.id for each in self.view.casters}
        foe = replace(Caster.new(name, self.campaign.usual_rules), is_gms=True, **facts)
        self.do(do.AddCaster(foe, how_many=how_many, hit_points=hit_points))
        return [each.id for each in self.view.casters if each.id not in before]

    def wound(self, text, *caster_ids):
        """Returns what the GM is told."""
        return self.game.intent(do.Wound(tuple(map(Target, caster_ids)), text))

    def found(self, text, viewer=GM):
        """The rows that the spell field would list."""
        view = self.game.view_for(viewer)
        log = self.game.log_for(viewer)
        improvised = log.improvised(view.plan.caster.id) if view.plan else []
        rows = search(text, offers(view, improvised), view)
        if isinstance(view.plan, TalentPlan):
            lexicon = lexicon_for(view.plan.caster, view.examples, log.rulings())
            rows += ways_to_improvise(text, view.plan, lexicon)
        return rows

    def hit_points(self, caster_id):
        return self.campaign.caster(caster_id).hit_points.words

    def plan(self, caster_id):
        return self.game._situation(GM).plan(caster_id)

    @property
    def view(self):
        return self.game.view_for(GM)

    @property
    def public(self):
        return self.game.view_for(TABLE)

    @property
    def result(self):
        return self.view.tray.result

    @property
    def due(self):
        return describe_due(self.view.in_play)

    @property
    def verdict(self):
        return f"{self.result.headline}. {self.result.why}" if self.result else self.due

    @property
    def log(self):
        return list(self.game.log_for(GM).oldest_first())

    @property
    def public_log(self):
        return list(self.game.log_for(TABLE).oldest_first())

    @property
    def in_play(self):
        return list(self.view.in_play)


def talent_cast(caster, cell, spell="", dice=(5, 6), **fields):
    """A finished cast that is in no log."""
    terms = TalentTerms.in_cell(caster, cell, spell, pool=len(dice))
    return replace(TalentCast.begin(caster, terms), **fields).with_dice(dice, typed=False)
