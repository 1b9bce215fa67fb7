//! Keeps a batch of games going for `train.py`: `flagstone-tutor GRID GAMES SEED STREAM`.
//!
//! It first writes the plane's layers, height and width. Then, over and over, it writes a lesson
//! for each game, reads the network's risks and preferences for each, and makes the moves that
//! they call for. Every value is a little-endian `f32`.

mod game;

use std::error::Error;
use std::io::{self, Read, Write};

use flagstone_engine::random::Rng;
use flagstone_neural::Plane;

use game::Game;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [grid, games, seed, stream] = &arguments[..] else {
        return Err("usage: flagstone-tutor GRID GAMES SEED STREAM".into());
    };
    let plane = Plane(grid.parse()?);
    let area = plane.shape().iter().product::<usize>();
    let rng = &mut Rng::stream(seed.parse()?, stream.parse()?);
    let mut games: Vec<Game> = (0..games.parse()?).map(|_| Game::new(plane.0, rng)).collect();
    let mut reply = vec![0; games.len() * 2 * area * size_of::<f32>()];
    write(&plane.shape().map(|side| side as f32))?;
    loop {
        write(&games.iter().flat_map(|game| game.lesson(rng)).collect::<Vec<_>>())?;
        match io::stdin().read_exact(&mut reply) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
            read => read?,
        }
        let values: Vec<f32> =
            reply.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        for (game, values) in games.iter_mut().zip(values.chunks(2 * area)) {
            let (risks, preferences) = values.split_at(area);
            game.follow(
                |cell| risks[plane.place(cell)],
                |cell| preferences[plane.place(cell)],
                rng,
            );
        }
    }
}

fn write(values: &[f32]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(&values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>())?;
    out.flush()
}
