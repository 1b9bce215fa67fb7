//! Setting cells: the row of tools, the pointer, a finger and the keys.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::{Button, Device, Input};
use flagstone_engine::rules::{Cell, Shape, Tile};
use gtk::gdk::{Key, ModifierType};
use gtk::{gio, glib};

use super::AnalysisWindow;
use crate::present::gettext;
use crate::session::Command;
use crate::session::cursor::Intent;
use crate::ui::weak::Weakly;

/// A tool as the state of the action `win.tool`.
fn target(tool: Option<Tile>) -> glib::Variant {
    let code: i32 = match tool {
        Some(Tile::Open(number)) => number.into(),
        Some(Tile::Flag) => -1,
        Some(_) => -2,
        None => -3,
    };
    code.into()
}

fn tools(shape: Shape) -> impl Iterator<Item = Option<Tile>> {
    [None, Some(Tile::Covered), Some(Tile::Flag)]
        .into_iter()
        .chain((0..=shape.neighbours()).map(|number| Some(Tile::Open(number))))
}

impl AnalysisWindow {
    pub(super) fn set_up_input(&self) {
        let tool = gio::ActionEntry::builder("tool")
            .parameter_type(Some(glib::VariantTy::INT32))
            .state(target(None));
        let tool = tool.activate(|window: &Self, _, chosen| {
            window.choose_tool(
                tools(Shape::Cube).find(|&tool| Some(&target(tool)) == chosen).flatten(),
            );
            window.show_verdict();
        });
        self.add_action_entries([tool.build()]);
        let (board, keys) = (self.imp().stage.board(), gtk::EventControllerKey::new());
        board.connect_command(self.weakly_with(Self::obey));
        let window = self.downgrade();
        keys.connect_key_pressed(move |_, key, _, held| {
            let is_plain = !held.intersects(ModifierType::CONTROL_MASK | ModifierType::ALT_MASK);
            (is_plain && window.upgrade().is_some_and(|window| window.type_key(key))).into()
        });
        board.add_controller(keys);
    }

    pub(super) fn choose_tool(&self, tool: Option<Tile>) {
        self.imp().tool.set(tool);
        self.lookup_action("tool")
            .and_downcast::<gio::SimpleAction>()
            .inspect(|it| it.set_state(&target(tool)));
    }

    pub(super) fn fill_tools(&self, shape: Shape) {
        let row = &self.imp().tools;
        while let Some(old) = row.first_child() {
            row.remove(&old);
        }
        for tool in tools(shape) {
            let button = gtk::ToggleButton::builder().has_frame(false).focus_on_click(false);
            let (button, name) = match tool {
                Some(Tile::Open(number)) => (button.label(number.to_string()), number.to_string()),
                Some(Tile::Flag) => (button.icon_name("flagstone-flag-symbolic"), gettext("Flag")),
                Some(_) => {
                    (button.icon_name("media-playback-stop-symbolic"), gettext("Covered Cell"))
                }
                None => (
                    button.icon_name("flagstone-hint-symbolic"),
                    gettext("Ask Why a Cell Is Safe or a Mine"),
                ),
            };
            let button = button.action_name("win.tool").action_target(&target(tool)).build();
            button.set_tooltip_text(Some(&*name).filter(|_| button.label().is_none()));
            button.update_property(&[gtk::accessible::Property::Label(&name)]);
            row.append(&gtk::FlowBoxChild::builder().child(&button).focusable(false).build());
        }
        row.set_max_children_per_line(tools(shape).count() as u32);
        self.choose_tool(
            self.imp().tool.get().filter(|&tool| tools(shape).any(|it| it == Some(tool))),
        );
    }

    fn obey(&self, command: Command) {
        let (imp, grid) = (self.imp(), self.analyst().position().grid());
        match command {
            Command::Input(_, Input::Press(button, at)) => {
                imp.stroke
                    .set(at.cell(grid).and_then(|cell| self.touch(cell, button == Button::Right)));
            }
            Command::Input(_, Input::Move(at)) => {
                if let Some(((tile, goes_on), cell)) = imp.stroke.get().zip(at.cell(grid)) {
                    imp.stroke.set(Some((tile, self.set(cell, tile, goes_on) || goes_on)));
                }
            }
            Command::Act(_, Device::Keyboard, Intent::Mark, _) => {
                self.set(imp.stage.board().cursor(true), Tile::Flag, false);
            }
            Command::Act(_, _, intent, cell) => _ = self.touch(cell, intent == Intent::Mark),
            Command::Dismiss => self.analyst().ask(None),
            _ => imp.stroke.set(None),
        }
    }

    /// Uses the tool, or the `other` button, which covers a cell and then flags it. Returns the stroke that begins.
    fn touch(&self, cell: Cell, other: bool) -> Option<(Tile, bool)> {
        let marked = if self.analyst().position()[cell] == Tile::Covered {
            Tile::Flag
        } else {
            Tile::Covered
        };
        let tile = if other { Some(marked) } else { self.imp().tool.get() };
        if tile.is_none() {
            self.analyst().ask(Some(cell));
        }
        tile.map(|tile| (tile, self.set(cell, tile, false)))
    }

    fn set(&self, cell: Cell, tile: Tile, goes_on: bool) -> bool {
        let mut changed = false;
        self.analyst().edit(|draft| {
            changed = draft.set(cell, tile, goes_on);
            changed
        });
        changed
    }

    /// A cell is typed as in a text, and the cursor moves on. Plus and minus reach a cube's high
    /// numbers. The flag's own key can be changed, so it comes from the board instead.
    fn type_key(&self, key: Key) -> bool {
        let board = self.imp().stage.board();
        let stepped = |by: i8| {
            let cell = board.cursor(false);
            let number = self.analyst().position()[cell]
                .number()
                .map_or(0, |number| number.saturating_add_signed(by));
            (cell, Tile::Open(number))
        };
        let (cell, tile) = match key.to_unicode() {
            Some(digit @ '0'..='9') => (board.cursor(true), Tile::Open(digit as u8 - b'0')),
            Some('#' | '.' | '?') => (board.cursor(true), Tile::Covered),
            Some('F' | '!' | '*' | '@') => (board.cursor(true), Tile::Flag),
            Some('+') => stepped(1),
            Some('-') => stepped(-1),
            _ if matches!(key, Key::BackSpace | Key::Delete | Key::KP_Delete) => {
                (board.cursor(false), Tile::Covered)
            }
            _ => return false,
        };
        self.set(cell, tile, false);
        true
    }
}
