//! One small game, laid out byte by byte in each version of each format, as its description says.
//!
//! The board is `*..` over `...`. Ann reveals the cell under the mine, flags the mine, chords, and
//! at 2.5 s wins by the opening on the right.

/// Milliseconds, the code in EVF and RMV, and pixels.
const EVENTS: [(u32, u8, u16, u16); 10] = [
    (0, 2, 8, 24),
    (0, 3, 8, 24),
    (200, 4, 8, 8),
    (400, 1, 8, 15),
    (600, 1, 8, 22),
    (610, 2, 8, 22),
    (700, 3, 8, 22),
    (710, 5, 8, 22),
    (2400, 2, 40, 8),
    (2500, 3, 40, 8),
];

/// Width, height, one mine, and its column and row from 0.
const BOARD: [u8; 6] = [3, 2, 0, 1, 0, 0];

pub const RAWVF: &str = "RawVF_Version: Rev6
Player: Ann
Width: 3
Height: 2
Mines: 1
Time: 2.500
Timestamp: 2023-11-14T22:13:20Z
Board:
*00
000
Events:
0.000 start
-0.050 lc 1 2 (8 24)
0.000 lr 1 2 (8 24)
number1 1 2
0.200 rc (8 8)
0.600 mv (8 22) (r)
0.599 lc 1 2
0.700 lr 1 2 (8 22)
0.710 rr 1 2 (8 22)
2.400 lc 3 1 (40 8)
2.500 lr 3 1 (40 8)
";

/// Each file's name and bytes.
pub fn files() -> Vec<(String, Vec<u8>)> {
    let mut files: Vec<_> = (0..4)
        .map(|v| (format!("v{v}.evf"), early_evf(v, b"Ann\0\0\x001700000000000000\0\0XX")))
        .collect();
    let others = [
        ("v4.evf", evf(0)),
        ("v1.rmv", rmv(1, 0)),
        ("v2.rmv", rmv(2, 0)),
        ("0.52.avf", avf()),
        ("0.96.mvf", early_mvf(100, &[0; 22])),
        ("0.76.mvf", early_mvf(100, b"0123456789")),
        ("nameless-0.75.mvf", early_mvf(0, b"0123456789")),
        ("rev6.rawvf", RAWVF.into()),
    ];
    files.extend(others.map(|(name, bytes)| (name.to_owned(), bytes)));
    files
}

fn u24(value: u32) -> [u8; 3] {
    value.to_be_bytes()[1..].try_into().unwrap()
}

/// `about` is the texts from the player to the country.
pub fn early_evf(version: u8, about: &[u8]) -> Vec<u8> {
    let mut file = vec![version, 0x80];
    if version == 3 {
        file.push(0);
    }
    file.extend([2, 3, 0, 1, 32, 0, 0, 0, 2]);
    file.extend(u24(2500));
    file.extend([b"program\0", about, b"\0"].concat());
    if version >= 2 {
        file.extend(b"device\0");
    }
    file.push(0x80);
    for (ms, code, x, y) in EVENTS {
        // The press that makes a chord is “both are down”.
        file.push(if ms == 610 { 9 } else { code });
        file.extend([&u24(ms)[..], &(x * 2).to_be_bytes(), &(y * 2).to_be_bytes()].concat());
    }
    file.push(255);
    file
}

/// A converted file, with every kind of event and buttons that toggle.
pub fn evf(mode: u8) -> Vec<u8> {
    let mut file = vec![4, 0x88, 0, 2, 3, 0, 1, 16, 0, mode, 0, 2, 0, 0, 0x09, 0xc4, b'X', b'X'];
    file.extend([1_700_000_000_000_000u64; 2].map(u64::to_be_bytes).concat());
    file.extend(b"program\0converter\0gbk\0Ann\0key\0\0\0\x02id\x80\0\x01metric\0");
    let mut last = (0, 0, 0);
    for (ms, code, x, y) in EVENTS {
        file.push(255);
        file.extend(((ms - last.0) as u16).to_be_bytes());
        file.extend([[1, 10, 10, 11, 11][usize::from(code) - 1], 0]);
        file.extend(
            [x.wrapping_sub(last.1), y.wrapping_sub(last.2)].map(u16::to_be_bytes).concat(),
        );
        file.extend([101, 0, 1, 1]);
        file.extend([200, 0, 0x27, 0x10, 1, 2, 3, 4, 5, 6, 7, 8]);
        file.extend(b"\xc9\0\x27\x10text\0");
        last = (ms, x, y);
    }
    file.extend([82, 0, 0, 0, 1, 7]);
    file
}

pub fn rmv(version: u8, mode: u8) -> Vec<u8> {
    let old = version == 1;
    let player = b"\0\x04\x03Ann\x03key\0\x03key";
    let properties: &[u8] = if old { &[0, 0, mode, 3] } else { &[0, 0, mode, 3, 2, 0, 16] };
    let mut file = [&b"*rmv\0"[..], &[version], &[0; 6]].concat();
    file.extend([0, 1, 0, player.len() as u8, 0, 10, 0, 0, 0, properties.len() as u8]);
    if !old {
        file.extend([0, 2]);
    }
    file.extend([0, 0, 0, 0, 0, 1, b'V']);
    file.extend([&player[..], &1_700_000_000u32.to_be_bytes(), &BOARD, properties].concat());
    // An old timestamp event, or an empty list of extensions.
    file.extend(if old { &[0; 5][..] } else { &[0; 2] });
    let margin = if old { (12, 56) } else { (0, 0) };
    for (ms, code, x, y) in EVENTS.into_iter().skip(1) {
        if code == 1 && !old {
            file.extend([28, 200, 0x07]);
            continue;
        }
        file.extend([&[code][..], &u24(ms), &[0]].concat());
        file.extend([x + margin.0, y + margin.1].map(u16::to_be_bytes).concat());
        file.extend([19, 0, 1]);
    }
    file.extend([&[16][..], &u24(2500), &[7]].concat());
    file
}

fn avf() -> Vec<u8> {
    let mut file = vec![52, 0, 0, 0, 0, 6, 2, 1, 0, 1, 1, 1];
    file.extend(b"[junk\x7f\0[3|W3H2M1|14.11.2023.12:00:00:0000|14.12:00:02:5000|B2T9.99]12345");
    for (ms, code, x, y) in EVENTS {
        let code = [1, 3, 5, 9, 145][usize::from(code) - 1];
        let second = (ms / 1000 + 1) as u8;
        file.extend([code, 0, second, x as u8, (ms % 1000 / 10) as u8, 0, 0, y as u8]);
    }
    file.extend(b"\0\0\0\0\0\0\0\0\rcs=x\rSkin: 3.1\rAnn\rMinesweeper");
    file
}

fn early_mvf(name: usize, checksum: &[u8]) -> Vec<u8> {
    let mut file = [&BOARD[..], &[0, 0]].concat();
    let mut buttons = 0;
    for (ms, code, x, y) in EVENTS {
        buttons ^= [0, 1, 1, 4, 4][usize::from(code) - 1];
        file.extend([(ms / 1000) as u8, (ms % 1000 / 10) as u8, buttons]);
        file.extend([0, x as u8, 0, y as u8, 0]);
    }
    file.extend([0, 2, 50]);
    file.extend(format!("{:100}", "Ann").bytes().take(name));
    file.extend(checksum);
    file
}
