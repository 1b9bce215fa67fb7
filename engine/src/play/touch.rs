//! Telling taps, long presses, scrolls and pinches apart.

/// How long a finger must rest to flag.
pub const LONG_PRESS_MS: u64 = 350;

/// How far, in pixels, a finger may wander and still tap.
const SLOP: f64 = 10.0;

/// A place or a movement, as x and y in pixels.
type Pixels = (f64, f64);

/// What the fingers meant. Places are x and y, in the pixels that they were given in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// A finger landed here and was soon lifted.
    Tap(Pixels),
    /// A finger landed here and stayed.
    LongPress(Pixels),
    /// The board follows the finger by this much.
    Scroll(Pixels),
    /// Two fingers zoom and move the board.
    Pinch {
        /// The place half way between them, around which the board grows.
        centre: Pixels,
        /// How far that place has moved.
        shift: Pixels,
        /// How many times larger the board gets.
        factor: f64,
    },
}

#[derive(Debug)]
struct Finger {
    id: usize,
    place: Pixels,
}

/// The fingers on the screen, each known by an id of the toolkit's.
#[derive(Debug, Default)]
pub struct Touch {
    fingers: Vec<Finger>,
    /// Where the only finger landed, while that may still become a tap or a long press.
    resting: Option<Pixels>,
}

impl Touch {
    /// Takes a finger that has landed.
    pub fn begin(&mut self, id: usize, place: Pixels) {
        self.fingers.retain(|finger| finger.id != id);
        self.resting = if self.fingers.is_empty() { Some(place) } else { None };
        self.fingers.push(Finger { id, place });
    }

    /// Takes a finger's move, which may scroll or pinch.
    pub fn update(&mut self, id: usize, to: Pixels) -> Option<Gesture> {
        let index = self.fingers.iter().position(|finger| finger.id == id)?;
        if self.resting.is_some_and(|landed| distance(landed, to) <= SLOP) {
            return None;
        }
        self.resting = None;
        let from = self.fingers[index].place;
        self.fingers[index].place = to;
        let moved = (to.0 - from.0, to.1 - from.1);
        match self.fingers.len() {
            1 => Some(Gesture::Scroll(moved)),
            2 => {
                let other = self.fingers[1 - index].place;
                Some(Gesture::Pinch {
                    centre: (to.0.midpoint(other.0), to.1.midpoint(other.1)),
                    shift: (moved.0 / 2.0, moved.1 / 2.0),
                    factor: distance(to, other).max(1.0) / distance(from, other).max(1.0),
                })
            }
            _ => None,
        }
    }

    /// Gives a long press if one finger still rests. Call it [`LONG_PRESS_MS`] after the latest
    /// [`Self::begin`].
    pub fn hold(&mut self) -> Option<Gesture> {
        self.resting.take().map(Gesture::LongPress)
    }

    /// Takes a finger that has been lifted, which may be a tap.
    pub fn end(&mut self, id: usize) -> Option<Gesture> {
        self.fingers.retain(|finger| finger.id != id);
        self.resting.take().map(Gesture::Tap)
    }
}

fn distance(a: Pixels, b: Pixels) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_finger() -> Touch {
        let mut touch = Touch::default();
        touch.begin(1, (100.0, 100.0));
        touch
    }

    #[test]
    fn a_trembling_finger_taps_where_it_landed() {
        let mut touch = one_finger();
        assert_eq!(touch.update(1, (104.0, 97.0)), None);
        assert_eq!(touch.end(1), Some(Gesture::Tap((100.0, 100.0))));
        assert_eq!(touch.hold(), None);
    }

    #[test]
    fn a_long_press_is_not_also_a_tap() {
        let mut touch = one_finger();
        assert_eq!(touch.hold(), Some(Gesture::LongPress((100.0, 100.0))));
        assert_eq!(touch.end(1), None);
    }

    #[test]
    fn a_scroll_never_taps_even_if_it_comes_back() {
        let mut touch = one_finger();
        assert_eq!(touch.update(1, (130.0, 100.0)), Some(Gesture::Scroll((30.0, 0.0))));
        assert_eq!(touch.update(1, (100.0, 100.0)), Some(Gesture::Scroll((-30.0, 0.0))));
        assert_eq!((touch.hold(), touch.end(1)), (None, None));
    }

    #[test]
    fn two_fingers_pinch_and_neither_taps() {
        let mut touch = one_finger();
        touch.begin(2, (200.0, 100.0));
        let pinch = Gesture::Pinch { centre: (200.0, 100.0), shift: (50.0, 0.0), factor: 2.0 };
        assert_eq!(touch.update(2, (300.0, 100.0)), Some(pinch));
        assert_eq!((touch.hold(), touch.end(1), touch.end(2)), (None, None, None));
    }
}
