//! The classic look's seven-segment display.

use gtk::cairo::{Context, Error};

use super::{Colour, polygon};

const LIT: Colour = Colour(0xff2015);
const UNLIT: Colour = Colour(0x260403);

/// The segments that a character lights. They are lettered clockwise from the top, and `g` is the
/// one in the middle.
fn lit_segments(character: char) -> &'static str {
    const DIGITS: [&str; 10] =
        ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"];
    character.to_digit(10).map_or("g", |digit| DIGITS[digit as usize])
}

/// What a display shows of a number: three places at least, of which a minus sign takes one.
pub fn text(number: i64) -> String {
    format!("{number:03}")
}

/// Draws digits and minus signs on black, to fill an area that is measured in the screen's pixels.
pub fn display(cr: &Context, text: &str, width: f64, height: f64) -> Result<(), Error> {
    Colour::BLACK.apply(cr);
    cr.rectangle(0.0, 0.0, width, height);
    cr.fill()?;
    let margin = (height * 0.09).round();
    let pitch = ((width - margin) / text.len() as f64).floor();
    let left = ((width - pitch * text.len() as f64 + margin) / 2.0).floor();
    for (index, character) in text.chars().enumerate() {
        cr.save()?;
        cr.translate(left + index as f64 * pitch, margin);
        digit(cr, character, pitch - margin, height - 2.0 * margin)?;
        cr.restore()?;
    }
    Ok(())
}

fn digit(cr: &Context, character: char, width: f64, height: f64) -> Result<(), Error> {
    let bar = (width * 0.25).round();
    let gap = bar * 0.14;
    let middle = ((height - bar) / 2.0).floor() + bar / 2.0;
    let top = vec![(gap, 0.0), (width - gap, 0.0), (width - bar - gap, bar), (bar + gap, bar)];
    let bottom = top.iter().map(|&(x, y)| (x, height - y)).collect();
    let upper_left = vec![
        (0.0, gap),
        (bar, bar + gap),
        (bar, middle - bar / 2.0 - gap),
        (bar * 0.3, middle - gap),
        (0.0, middle - gap),
    ];
    let lower_left = vec![
        (0.0, height - gap),
        (bar, height - bar - gap),
        (bar, middle + bar / 2.0 + gap),
        (bar * 0.3, middle + gap),
        (0.0, middle + gap),
    ];
    let mirrored = |corners: &[(f64, f64)]| corners.iter().map(|&(x, y)| (width - x, y)).collect();
    let centre = vec![
        (bar * 0.3 + gap, middle),
        (bar + gap, middle - bar / 2.0),
        (width - bar - gap, middle - bar / 2.0),
        (width - bar * 0.3 - gap, middle),
        (width - bar - gap, middle + bar / 2.0),
        (bar + gap, middle + bar / 2.0),
    ];
    let segments =
        [top, mirrored(&upper_left), mirrored(&lower_left), bottom, lower_left, upper_left, centre];
    for (letter, corners) in ('a'..='g').zip(segments) {
        let colour = if lit_segments(character).contains(letter) { LIT } else { UNLIT };
        colour.apply(cr);
        polygon(cr, corners);
        cr.fill()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_display_has_three_places_and_grows_rather_than_stop() {
        assert_eq!([0, 99, -5, -120, 1000].map(text), ["000", "099", "-05", "-120", "1000"]);
    }
}
