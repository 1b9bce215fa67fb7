//! The board's numbers. They are paths, so they look the same whatever fonts a system has.

use gtk::cairo::{Context, Error, FillRule, LineCap, LineJoin};

use self::Stroke::{Curve, Line, Move};
use super::polygon;

/// A part of the line that a pen draws, in a box that is 60 wide and 100 high.
enum Stroke {
    Move(i8, i8),
    Line(i8, i8),
    Curve([i8; 6]),
}

const PEN_WIDTH: f64 = 27.0;

#[rustfmt::skip]
const ROUND: [&[Stroke]; 10] = [
    &[Move(30, 0), Curve([10, 0, 0, 20, 0, 50]), Curve([0, 80, 10, 100, 30, 100]),
      Curve([50, 100, 60, 80, 60, 50]), Curve([60, 20, 50, 0, 30, 0])],
    &[Move(8, 20), Line(37, 0), Line(37, 100)],
    &[Move(2, 22), Curve([5, 7, 16, 0, 30, 0]), Curve([46, 0, 57, 10, 57, 26]),
      Curve([57, 52, 24, 70, 2, 100]), Line(60, 100)],
    &[Move(3, 13), Curve([9, 4, 19, 0, 30, 0]), Curve([45, 0, 55, 9, 55, 23]),
      Curve([55, 38, 43, 48, 26, 48]), Curve([46, 48, 59, 57, 59, 73]),
      Curve([59, 90, 46, 100, 29, 100]), Curve([17, 100, 7, 96, 1, 87])],
    &[Move(22, 0), Line(-3, 70), Line(63, 70), Move(46, 36), Line(46, 100)],
    &[Move(54, 0), Line(10, 0), Line(6, 46), Curve([13, 41, 21, 39, 30, 39]),
      Curve([48, 39, 59, 51, 59, 69]), Curve([59, 88, 46, 100, 29, 100]),
      Curve([17, 100, 8, 96, 2, 88])],
    &[Move(47, 0), Curve([16, 0, 0, 28, 0, 64]), Curve([0, 88, 12, 100, 30, 100]),
      Curve([48, 100, 60, 87, 60, 70]), Curve([60, 53, 48, 41, 31, 41]),
      Curve([15, 41, 2, 51, 0, 66])],
    &[Move(0, 0), Line(60, 0), Line(21, 100)],
    &[Move(30, 47), Curve([15, 47, 4, 37, 4, 23]), Curve([4, 9, 15, 0, 30, 0]),
      Curve([45, 0, 56, 9, 56, 23]), Curve([56, 37, 45, 47, 30, 47]),
      Curve([12, 47, 0, 57, 0, 73]), Curve([0, 90, 12, 100, 30, 100]),
      Curve([48, 100, 60, 90, 60, 73]), Curve([60, 57, 48, 47, 30, 47])],
    &[Move(13, 100), Curve([44, 100, 60, 72, 60, 36]), Curve([60, 12, 48, 0, 30, 0]),
      Curve([12, 0, 0, 13, 0, 30]), Curve([0, 47, 12, 59, 29, 59]),
      Curve([45, 59, 58, 49, 60, 34])],
];

/// A closed outline's corners, in a box that is 10 wide and 10 high.
type Outline = &'static [(u8, u8)];

/// Each digit's outline, and then its holes.
#[rustfmt::skip]
const BLOCKY: [&[Outline]; 10] = [
    &[&[(1, 0), (9, 0), (10, 1), (10, 9), (9, 10), (1, 10), (0, 9), (0, 1)],
      &[(3, 2), (7, 2), (7, 8), (3, 8)]],
    &[&[(4, 0), (7, 0), (7, 8), (9, 8), (9, 10), (2, 10), (2, 8), (4, 8), (4, 4), (2, 4), (2, 2)]],
    &[&[(0, 3), (0, 1), (1, 0), (9, 0), (10, 1), (10, 4), (9, 5), (3, 8), (10, 8), (10, 10),
        (0, 10), (0, 7), (1, 6), (7, 3), (7, 2), (3, 2), (3, 3)]],
    &[&[(0, 0), (9, 0), (10, 1), (10, 4), (9, 5), (10, 6), (10, 9), (9, 10), (0, 10), (0, 8),
        (7, 8), (7, 6), (3, 6), (3, 4), (7, 4), (7, 2), (0, 2)]],
    &[&[(2, 0), (5, 0), (3, 5), (6, 5), (6, 0), (9, 0), (9, 5), (10, 5), (10, 7), (9, 7), (9, 10),
        (6, 10), (6, 7), (0, 7), (0, 5)]],
    &[&[(0, 0), (10, 0), (10, 2), (3, 2), (3, 4), (9, 4), (10, 5), (10, 9), (9, 10), (0, 10),
        (0, 8), (7, 8), (7, 6), (0, 6)]],
    &[&[(1, 0), (9, 0), (9, 2), (3, 2), (3, 4), (9, 4), (10, 5), (10, 9), (9, 10), (1, 10), (0, 9),
        (0, 1)],
      &[(3, 6), (7, 6), (7, 8), (3, 8)]],
    &[&[(0, 0), (10, 0), (10, 3), (6, 10), (3, 10), (7, 3), (7, 2), (0, 2)]],
    &[&[(1, 0), (9, 0), (10, 1), (10, 4), (9, 5), (10, 6), (10, 9), (9, 10), (1, 10), (0, 9),
        (0, 6), (1, 5), (0, 4), (0, 1)],
      &[(3, 2), (7, 2), (7, 4), (3, 4)], &[(3, 6), (7, 6), (7, 8), (3, 8)]],
    &[&[(1, 0), (9, 0), (10, 1), (10, 9), (9, 10), (1, 10), (1, 8), (7, 8), (7, 6), (1, 6), (0, 5),
        (0, 1)],
      &[(3, 2), (7, 2), (7, 4), (3, 4)]],
];

/// Each digit of a number below 100, with how many digits' widths it stands from the middle.
fn spread(number: u8) -> Vec<(usize, f64)> {
    let number = usize::from(number);
    if number < 10 {
        vec![(number, 0.0)]
    } else {
        vec![(number / 10 % 10, -0.5), (number % 10, 0.5)]
    }
}

/// Draws a number with a round pen in the context's colour. Its place and height are in pixels.
pub fn round(cr: &Context, number: u8, (x, y): (f64, f64), height: f64) -> Result<(), Error> {
    let height = if number < 10 { height.round() } else { (height * 0.84).round() };
    let unit = height / (100.0 + PEN_WIDTH);
    let top = (y - height / 2.0).floor();
    for (digit, offset) in spread(number) {
        cr.save()?;
        cr.translate(x, top);
        cr.scale(unit, unit);
        cr.translate(offset * 96.0 - 30.0, PEN_WIDTH / 2.0);
        for stroke in ROUND[digit] {
            match *stroke {
                Move(x, y) => cr.move_to(x.into(), y.into()),
                Line(x, y) => cr.line_to(x.into(), y.into()),
                Curve(points) => {
                    let [x1, y1, x2, y2, x3, y3] = points.map(f64::from);
                    cr.curve_to(x1, y1, x2, y2, x3, y3);
                }
            }
        }
        cr.set_line_width(PEN_WIDTH);
        cr.set_line_cap(LineCap::Round);
        cr.set_line_join(LineJoin::Round);
        cr.set_dash(&[], 0.0);
        cr.stroke()?;
        cr.restore()?;
    }
    Ok(())
}

/// Does the same in the classic look's square digits, with every corner on a whole pixel.
pub fn blocky(cr: &Context, number: u8, (x, y): (f64, f64), height: f64) -> Result<(), Error> {
    let height = height.round();
    let width = if number < 10 { height } else { (height * 0.6).round() };
    let top = (y - height / 2.0).round();
    for (digit, offset) in spread(number) {
        let left = (x + offset * (width * 1.12).ceil() - width / 2.0).round();
        for outline in BLOCKY[digit] {
            let corners = outline.iter();
            polygon(cr, corners.map(|&(x, y)| (left + snap(x, width), top + snap(y, height))));
        }
    }
    cr.set_fill_rule(FillRule::EvenOdd);
    cr.fill()
}

/// The pixel of some tenths of a length. It counts from the nearer end, so opposite stems match.
fn snap(tenths: u8, length: f64) -> f64 {
    let from_start = |tenths: u8| (f64::from(tenths) * length / 10.0).round();
    if tenths <= 5 { from_start(tenths) } else { length - from_start(10 - tenths) }
}
