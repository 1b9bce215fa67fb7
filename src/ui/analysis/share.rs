//! Positions into the analysis board and out of it.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::formats::{self, Content, Format};
use flagstone_engine::notation::Given;
use flagstone_engine::rules::Shape;

use super::AnalysisWindow;
use crate::present::{files, gettext, gettext_f};
use crate::ui::ask::{self, Files};
use crate::ui::paste::{self, Offered};
use crate::ui::weak::Weakly;

impl AnalysisWindow {
    pub(super) fn paste(&self) {
        self.after(paste::clipboard(self.clipboard()), Self::take_offered);
    }

    pub(super) fn open_file(&self) {
        ask::files(self, &gettext("Open a Position"), Files::One, |window, paths| {
            window.take_offered(Offered::Files(paths))
        });
    }

    pub(super) fn take_offered(&self, offered: Offered) {
        paste::read(
            self,
            offered,
            Given { wants_position: true, ..Given::default() },
            |window, content| {
                let refused = |error| {
                    gettext_f(
                        "This cannot be analysed: {cause}",
                        &[("cause", &files::error(&error))],
                    )
                };
                match content.and_then(|content| content.position().map_err(refused)) {
                    Ok((position, assumed)) => window.take_position(&position, &assumed),
                    Err(why) => window.tell(&why),
                }
            },
        );
    }

    fn content(&self) -> Content {
        self.analyst().position().clone().into()
    }

    pub(super) fn save(&self) {
        let position = self.analyst().position();
        let is_mine = position.grid().shape() == Shape::Square && position.mines().is_some();
        let name = format!("{}.{}", position.grid(), if is_mine { "mine" } else { "txt" });
        crate::ui::save::content(
            self,
            &gettext("Save as .mine, .board or .txt"),
            &name,
            self.content(),
            Self::tell,
        );
    }

    /// A text goes between fences, which forums and chats show in even columns.
    pub(super) fn copy(&self, format: Format) {
        match formats::write(&self.content(), format)
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        {
            Ok(text) => {
                self.clipboard().set_text(&if format == Format::Text {
                    format!("```\n{text}```\n")
                } else {
                    text.trim_end().to_owned()
                });
                self.tell(&gettext("Copied"));
            }
            Err(_) => self.tell(&gettext(
                "A link holds only square cells, and needs a mine count that fits them.",
            )),
        }
    }

    pub(super) fn copy_picture(&self) {
        if let Some(picture) = self.imp().stage.board().picture() {
            self.clipboard().set_texture(&picture);
            self.tell(&gettext("Copied"));
        }
    }
}
