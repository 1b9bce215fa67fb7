//! The strip above the board: mines left, the face, time and moves.

use adw::{prelude::*, subclass::prelude::*};
use gtk::glib;

use super::art::{self, Mood};
use super::widgets;
use crate::present::names;
use crate::session::{Game, GameState};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/strip.ui")]
    pub struct Strip {
        #[template_child]
        pub mines_left: TemplateChild<gtk::Inscription>,
        #[template_child]
        pub flag_switch: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub face: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub time: TemplateChild<gtk::Inscription>,
        #[template_child]
        pub moves: TemplateChild<gtk::Inscription>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Strip {
        const NAME: &'static str = "FlagstoneStrip";
        type Type = super::Strip;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Strip {}
    impl WidgetImpl for Strip {}
    impl BinImpl for Strip {}
}

glib::wrapper! {
    pub struct Strip(ObjectSubclass<imp::Strip>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Strip {
    pub fn follow(&self, game: &Game) {
        let imp = self.imp();
        bind_counter(game, "mines-left", &imp.mines_left, 3, |game| {
            game.mines_left().to_string().replace('-', "−")
        });
        bind_counter(game, "elapsed", &imp.time, 4, |game| names::clock(game.elapsed()));
        bind_counter(game, "moves", &imp.moves, 3, |game| game.moves().to_string());

        imp.face.set_draw_func(glib::clone!(
            #[weak]
            game,
            move |_, cr, width, _| {
                let radius = f64::from(width) / 2.0;
                // GTK reports a context in error by itself.
                let _ = art::placed(cr, (radius, radius), radius, || art::face(cr, mood(&game)));
            }
        ));
        for property in ["state", "tense"] {
            let face = imp.face.get();
            game.connect_notify_local(Some(property), move |_, _| face.queue_draw());
        }

        let switch = imp.flag_switch.get();
        switch.add_css_class("flag-mode");
        let update_switch = move |game: &Game| {
            // There is nothing to flag before the first click.
            widgets::set_shown_in_place(
                &switch,
                game.state() != GameState::Ready || switch.is_active(),
            );
        };
        update_switch(game);
        game.connect_state_notify(update_switch);
    }

    /// The switch between revealing and flagging.
    pub fn flag_switch(&self) -> &gtk::ToggleButton {
        &self.imp().flag_switch
    }
}

fn mood(game: &Game) -> Mood {
    match game.state() {
        GameState::Won if !game.status().by_computer => Mood::Won,
        GameState::Lost => Mood::Lost,
        _ if game.tense() => Mood::Tense,
        _ => Mood::Calm,
    }
}

/// Keeps a counter's text up to date with a property of the game. Inscriptions, unlike labels,
/// change their text without laying out the window again.
fn bind_counter(
    game: &Game,
    property: &str,
    view: &gtk::Inscription,
    min_chars: usize,
    text: fn(&Game) -> String,
) {
    let view = view.clone();
    let show = move |game: &Game| {
        let text = text(game);
        view.set_min_chars(text.chars().count().max(min_chars) as u32);
        view.set_text(Some(&text));
    };
    show(game);
    game.connect_notify_local(Some(property), move |game, _| show(game));
}
