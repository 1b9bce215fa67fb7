//! An origin's stored form, and the standing that it gives a game.

use flagstone_engine::play::{GameId, Origin, OriginError, Record, Round, Stakes};
use flagstone_engine::rules::Setup;

const ALL_STAKES: [Stakes; 6] = [
    Stakes::Ranked,
    Stakes::Unranked,
    Stakes::Competitive,
    Stakes::Practice,
    Stakes::Prepared,
    Stakes::Imported,
];

/// What a game with no help counts as.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Standing {
    may_rank: bool,
    is_practice: bool,
    is_board_known: bool,
    is_competitive: bool,
}

impl Standing {
    fn of(round: &Round) -> Self {
        Self {
            may_rank: round.may_rank(),
            is_practice: round.is_practice(),
            is_board_known: round.record().is_board_known(),
            is_competitive: round.is_competitive(),
        }
    }
}

#[test]
fn any_label_with_any_stakes_reads_back() {
    for label in ["a", "fresh", "daily", "race", "imported", "fifteenlettersx"] {
        for stakes in ALL_STAKES {
            let origin = Origin::new(label, stakes).unwrap();
            assert_eq!((origin.label(), origin.stakes()), (label, stakes));
            assert_eq!(origin.to_string().parse(), Ok(origin));
            let json = serde_json::to_string(&origin).unwrap();
            assert_eq!(serde_json::from_str::<Origin>(&json).unwrap(), origin);
        }
    }
}

/// These are all the words that records held before they could name their stakes.
#[test]
fn a_word_of_an_earlier_release_keeps_its_standing_and_its_spelling() {
    let unseen = Standing {
        may_rank: false,
        is_practice: false,
        is_board_known: false,
        is_competitive: false,
    };
    let practice = Standing { is_practice: true, is_board_known: true, ..unseen };
    let words = [
        ("fresh", Standing { may_rank: true, ..unseen }),
        ("daily", unseen),
        ("race", Standing { is_practice: true, is_competitive: true, ..unseen }),
        ("imported", Standing { is_practice: true, ..unseen }),
        ("seed", practice),
        ("retry", practice),
        ("continued", practice),
        ("code", practice),
        ("file", practice),
        ("piped", practice),
    ];
    let fresh = Record::new(GameId(1), Setup::default(), Origin::FRESH, 0).to_json();
    let fresh = String::from_utf8(fresh).unwrap();
    for (word, standing) in words {
        let json = fresh.replace(r#""origin":"fresh""#, &format!(r#""origin":"{word}""#));
        let record = Record::from_json(json.as_bytes()).unwrap();
        assert_eq!(record.origin.label(), word);
        assert_eq!(record.to_json(), json.as_bytes(), "{word}");
        assert_eq!(Standing::of(&Round::new(record).unwrap()), standing, "{word}");
    }
}

#[test]
fn the_engines_own_origins_are_written_as_one_word() {
    for (origin, word) in [
        (Origin::FRESH, "fresh"),
        (Origin::SEED, "seed"),
        (Origin::RETRY, "retry"),
        (Origin::CONTINUED, "continued"),
        (Origin::CODE, "code"),
        (Origin::FILE, "file"),
        (Origin::IMPORTED, "imported"),
    ] {
        assert_eq!(origin.to_string(), word);
    }
}

#[test]
fn a_bad_label_or_bad_stakes_are_refused() {
    for label in ["", "Fresh", "two words", "co-op", "no1", "été", "a\0", "sixteenlettersxx"] {
        assert_eq!(Origin::new(label, Stakes::Practice), None, "{label:?}");
        assert_eq!(label.parse::<Origin>(), Err(OriginError), "{label:?}");
    }
    for text in [":ranked", "cup:", "cup:high", "cup:ranked:ranked"] {
        assert_eq!(text.parse::<Origin>(), Err(OriginError), "{text}");
    }
    assert!(serde_json::from_str::<Origin>(r#""Fresh""#).is_err());
}
