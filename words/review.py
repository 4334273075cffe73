"""The English of the messages that `review` names by id."""

from hearts.messages import Message
from words.marking import phrase, plural

SENTENCES: dict[str, Message] = {
    "right_for_match": phrase("It gives up points in this hand, but is right for the match score."),
    "gives_bonus": phrase("This gives away the {card:card}, which is worth −10."),
    "invites_queen": phrase("The Q♠ is still out, and can be dropped under the {card:card}."),
    # Passing
    "kept_bare": phrase("This keeps the {card:card} with no low spades to guard it."),
    "kept_with_few_guards": plural(
        "This keeps the {card:card} with {count} low spade to guard it.",
        "This keeps the {card:card} with {count} low spades to guard it.",
    ),
    "queen_was_guarded": plural(
        "With {count} low spade to guard it, the Q♠ could have stayed.",
        "With {count} low spades to guard it, the Q♠ could have stayed.",
    ),
    "gives_guard": phrase("This gives away the {card:card}, a guard against the Q♠."),
    "keeps_clubs": phrase("All the clubs could have gone, to leave a void."),
    "keeps_diamonds": phrase("All the diamonds could have gone, to leave a void."),
    "keeps_hearts": phrase("All the hearts could have gone, to leave a void."),
    "keeps_spades": phrase("All the spades could have gone, to leave a void."),
    # Leading
    "leads_top_queen": phrase("No higher spade is out, so the Q♠ takes its own trick."),
    "bonus_can_be_taken": phrase("The {higher:card} is still out, and can take the {card:card}."),
    "last_clubs": phrase("Nobody else has clubs, so this lead takes whatever is thrown on it."),
    "last_diamonds": phrase("Nobody else has diamonds, so this lead takes whatever is thrown on it."),
    "last_hearts": phrase("Nobody else has hearts, so this lead takes whatever is thrown on it."),
    "last_spades": phrase("Nobody else has spades, so this lead takes whatever is thrown on it."),
    "sure_winner_with_queen_out": phrase("Nothing can beat the {card:card}, and the Q♠ is still out."),
    "lowest_of_clubs": phrase("The {best:card} was sure to lose the trick: all the clubs still out are higher."),
    "lowest_of_diamonds": phrase("The {best:card} was sure to lose the trick: all the diamonds still out are higher."),
    "lowest_of_hearts": phrase("The {best:card} was sure to lose the trick: all the hearts still out are higher."),
    "lowest_of_spades": phrase("The {best:card} was sure to lose the trick: all the spades still out are higher."),
    "keeps_lead": phrase("Nothing can beat the {card:card}. The {best:card} could have lost the lead."),
    "leads_guard": phrase("Leading spades uses up the cards that guard the Q♠."),
    "flush_missed": phrase("The {best:card} can't take the Q♠, and helps to drive it out."),
    # Following suit
    "takes_queen": phrase("The {best:card} would have ducked the queen."),
    "takes_own_queen": phrase("The Q♠ takes its own trick."),
    "queen_could_go_under": phrase("The Q♠ could have gone under the {top:card}."),
    "bonus_missed": phrase("The {best:card} would have won the trick, and the −10 with it."),
    "moon_not_stopped": phrase("{who:user} has every point so far. The {best:card} would have stopped the moon."),
    "takes_points": plural(
        "The {best:card} would have ducked a trick with {count} point in it.",
        "The {best:card} would have ducked a trick with {count} points in it.",
    ),
    "void_in_clubs": phrase("{who:user} has no clubs and is still to play, with the Q♠ out."),
    "void_in_diamonds": phrase("{who:user} has no diamonds and is still to play, with the Q♠ out."),
    "void_in_hearts": phrase("{who:user} has no hearts and is still to play, with the Q♠ out."),
    "void_in_spades": phrase("{who:user} has no spades and is still to play, with the Q♠ out."),
    "takes_lead": phrase("This takes the lead. The {best:card} would have left it with {who:user}."),
    "ducks_too_low": phrase("The {best:card} would have lost this trick too, and the lower card could have been kept."),
    "free_trick_missed": phrase("The trick holds no points, so the {best:card} could have gone for nothing."),
    # Discarding
    "keeps_queen": phrase("This was a chance to be rid of the Q♠."),
    "feeds_moon": phrase("{who:user} has every point so far, and holds this trick too."),
    "keeps_high_spade": phrase("This was a chance to be rid of the {best:card} while the Q♠ is out."),
    "throws_lower": phrase("This keeps the {best:card} and throws the lower card."),
}
