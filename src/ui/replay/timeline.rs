//! The seek bar, with a review's marks and the pace above it.

use std::cell::RefCell;
use std::f64::consts::TAU;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_coach::review::{Grade, Judged};
use flagstone_engine::clicks::Fault;
use gtk::cairo::{Context, Error};
use gtk::glib;

use super::pace::{self, Curves};
use crate::present::{clicks, gettext, review};
use crate::ui::art::{self, Colour};

const RADIUS: f64 = 7.0;

/// A move worth a look.
#[derive(Clone)]
pub struct MoveMark {
    /// Its place among the review's moves.
    pub index: usize,
    pub judged: Judged,
    /// How it lost a click, if that is why it is marked.
    pub fault: Option<Fault>,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Timeline {
        pub scale: gtk::Scale,
        pub strip: gtk::DrawingArea,
        pub pace: gtk::DrawingArea,
        /// Those that matter most come last, and so lie on top.
        pub marks: RefCell<Vec<MoveMark>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Timeline {
        const NAME: &'static str = "FlagstoneTimeline";
        type Type = super::Timeline;
        type ParentType = gtk::Box;
    }

    impl ObjectImpl for Timeline {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj().build();
        }
    }

    impl WidgetImpl for Timeline {}
    impl BoxImpl for Timeline {}
}

glib::wrapper! {
    pub struct Timeline(ObjectSubclass<imp::Timeline>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl Timeline {
    /// Its values are milliseconds on the record's clock.
    pub fn scale(&self) -> &gtk::Scale {
        &self.imp().scale
    }

    pub fn set_marks(&self, mut marks: Vec<MoveMark>) {
        marks.sort_by_key(|MoveMark { judged, .. }| (judged.fatal, judged.grade != Grade::Wasted));
        self.imp().marks.replace(marks);
        self.imp().strip.queue_draw();
    }

    pub fn show_pace(&self, curves: Option<Curves>) {
        let area = &self.imp().pace;
        area.set_visible(curves.is_some());
        let Some(curves) = curves else { return };
        area.update_property(&[gtk::accessible::Property::Label(&curves.legend().join(". "))]);
        area.set_draw_func(glib::clone!(
            #[weak(rename_to = timeline)]
            self,
            move |area, cr, _, _| {
                let end = timeline.scale().adjustment().upper() as u32;
                // GTK reports a context in error by itself.
                let _ = curves.draw(area, cr, end, |time| timeline.place(time));
            }
        ));
    }

    /// The handler gets the place of the move whose mark was clicked.
    pub fn connect_mark_clicked(&self, handler: impl Fn(usize) + 'static) {
        let click = gtk::GestureClick::new();
        click.connect_pressed(glib::clone!(
            #[weak(rename_to = timeline)]
            self,
            move |_, _, x, _| {
                timeline.mark_at(x).into_iter().for_each(|mark| handler(mark.index));
            }
        ));
        self.imp().strip.add_controller(click);
    }

    fn build(&self) {
        let imp = self.imp();
        self.set_orientation(gtk::Orientation::Vertical);
        self.add_css_class("timeline");
        // Time runs the same way in every language.
        imp.scale.set_direction(gtk::TextDirection::Ltr);
        imp.scale.update_property(&[gtk::accessible::Property::Label(&gettext("Time"))]);
        imp.strip.set_content_height(2 * RADIUS as i32 + 2);
        imp.strip.set_draw_func(glib::clone!(
            #[weak(rename_to = timeline)]
            self,
            move |_, cr, _, _| {
                for MoveMark { judged, fault, .. } in &*timeline.imp().marks.borrow() {
                    // GTK reports a context in error by itself.
                    let _ = art::placed(
                        cr,
                        (timeline.place(judged.time), RADIUS + 1.0),
                        RADIUS,
                        || {
                            fault.map_or_else(
                                || symbol(cr, judged.grade),
                                |fault| lost_symbol(cr, fault),
                            )
                        },
                    );
                }
            }
        ));
        imp.strip.set_has_tooltip(true);
        imp.strip.connect_query_tooltip(glib::clone!(
            #[weak(rename_to = timeline)]
            self,
            #[upgrade_or_default]
            move |_, x, _, _, tooltip| {
                let title = timeline.mark_at(x.into()).map(|MoveMark { judged, fault, .. }| {
                    fault.map_or_else(|| review::title(judged, judged.thought > 0), clicks::title)
                });
                tooltip.set_text(title.as_deref());
                title.is_some()
            }
        ));
        imp.pace.set_content_height(pace::HEIGHT);
        imp.pace.set_visible(false);
        self.append(&imp.pace);
        self.append(&imp.strip);
        self.append(&imp.scale);
    }

    fn place(&self, time: u32) -> f64 {
        let (scale, trough) = (self.scale(), self.scale().range_rect());
        let along = f64::from(trough.x())
            + f64::from(trough.width()) * f64::from(time) / scale.adjustment().upper().max(1.0);
        scale.translate_coordinates(&self.imp().strip, along, 0.0).map_or(along, |(x, _)| x)
    }

    fn mark_at(&self, x: f64) -> Option<MoveMark> {
        let marks = self.imp().marks.borrow();
        marks.iter().rfind(|mark| (self.place(mark.judged.time) - x).abs() <= RADIUS).cloned()
    }
}

fn lost_symbol(cr: &Context, fault: Fault) -> Result<(), Error> {
    let purple = Colour(0x9141ac);
    purple.apply(cr);
    match fault {
        Fault::Flag => {
            cr.scale(1.4, 1.4);
            return art::flag(cr, purple, Colour(0x85848a));
        }
        Fault::MissedChord(_) | Fault::Rim => cr.arc(0.0, 0.0, 0.55, 0.0, TAU),
        Fault::WeakChord(_) => cr.rectangle(-0.55, -0.55, 1.1, 1.1),
    }
    cr.fill()
}

/// Each grade has its own shape as well as its colour. Any other move is marked for its pause.
fn symbol(cr: &Context, grade: Grade) -> Result<(), Error> {
    let (red, grey) = (Colour(0xe01b24), Colour(0x85848a));
    let filled = |colour: Colour, corners: &[(f64, f64)]| {
        colour.apply(cr);
        art::polygon(cr, corners.iter().copied());
        cr.fill()
    };
    match grade {
        Grade::Blunder => {
            red.apply(cr);
            art::cross(cr, (0.0, 0.0), 0.7, 0.45)
        }
        Grade::NeedlessGuess { .. } => {
            filled(Colour(0xe66100), &[(0.0, -1.0), (1.0, 0.9), (-1.0, 0.9)])
        }
        Grade::ForcedGuess { .. } => {
            filled(Colour(0x3584e4), &[(0.0, -1.0), (0.9, 0.0), (0.0, 1.0), (-0.9, 0.0)])
        }
        Grade::WrongFlag => {
            cr.scale(1.6, 1.6);
            art::flag(cr, red, grey)
        }
        Grade::Wasted => art::disc(cr, grey, 0.0, 0.6, 0.3),
        Grade::Opening | Grade::Proven | Grade::Mark => {
            grey.apply(cr);
            cr.set_line_width(0.22);
            cr.arc(0.0, 0.0, 0.85, 0.0, TAU);
            cr.move_to(0.0, -0.5);
            cr.line_to(0.0, 0.0);
            cr.line_to(0.4, 0.2);
            cr.stroke()
        }
    }
}
