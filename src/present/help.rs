//! The player's help: how to do what people come to do.

use super::gettext;

pub struct HelpTopic {
    pub task: String,
    pub answer: String,
    /// The main window's action that begins it.
    pub action: Option<&'static str>,
}

/// Under their headings.
pub fn topics() -> [(String, Vec<HelpTopic>); 3] {
    let topic = |task, answer, action| HelpTopic { task, answer, action };
    let playing = vec![
        topic(
            gettext("Learn the rules"),
            gettext(
                "A number tells how many mines touch its cell, at the corners too. Click every safe cell to win, and right-click to flag a mine. Five small boards teach it all.",
            ),
            Some("learn"),
        ),
        topic(
            gettext("Change the difficulty"),
            gettext(
                "The menu in the middle of the header bar has the levels, the grids and custom boards. Choose No Guessing there for boards that logic alone clears.",
            ),
            None,
        ),
        topic(
            gettext("Get unstuck"),
            gettext(
                "Press the light bulb once to see where to look, and again for the safe cell and its proof. A game with help is practice, and sets no high score.",
            ),
            None,
        ),
        topic(
            gettext("Play without a mouse"),
            gettext(
                "The arrows move, Space reveals and F flags. On a touchscreen, tap to reveal and hold to flag. With a screen reader, J goes to the next number to work on, and N reads its neighbours.",
            ),
            Some("shortcuts"),
        ),
    ];
    let improving = vec![
        topic(
            gettext("Find out why you lost"),
            gettext(
                "After a loss the board shows what proved the mine, or the safe move that you had. Review goes through the whole game, and Ctrl+Z takes the move back.",
            ),
            None,
        ),
        topic(
            gettext("Work on a weakness"),
            gettext(
                "Once you have played some games, Learn names the patterns that cost you most. Drill them for two minutes, and what you miss comes back another day.",
            ),
            Some("learn"),
        ),
        topic(
            gettext("Play faster"),
            gettext(
                "Click a number that has all its flags to open its other neighbours. F9 shows counters, and Preferences has the habits of competitive players.",
            ),
            None,
        ),
        topic(
            gettext("Solve a position from elsewhere"),
            gettext(
                "Copy its text or its link, and press Ctrl+V in the game. The analysis board shows the safe cells, and why. F8 opens it on your own game.",
            ),
            Some("analysis"),
        ),
    ];
    let sharing = vec![
        topic(
            gettext("See and keep your scores"),
            gettext(
                "Scores has your best times, your statistics and every game’s replay. Its menu makes a backup, and imports the replays and scores of other programs.",
            ),
            Some("scores"),
        ),
        topic(
            gettext("Play the same board as a friend"),
            gettext(
                "Everyone gets the same daily challenge. For any other board, copy its code from Open and Share, and your friend presses Ctrl+V.",
            ),
            Some("daily"),
        ),
        topic(
            gettext("Race someone"),
            gettext(
                "Race the computer or your own best game. Or host a race, and give its room code to friends on your network.",
            ),
            Some("race"),
        ),
    ];
    [
        (gettext("Playing"), playing),
        (gettext("Getting Better"), improving),
        (gettext("Scores and Friends"), sharing),
    ]
}
