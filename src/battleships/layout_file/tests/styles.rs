//! Any layouts, drawn in any style, read back or are refused. They are never changed.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::layouts;
use crate::battleships::geometry::{Hull, row_label};
use crate::battleships::layout::spelled;
use crate::battleships::testing::{cells, may_lie_together, rules};
use crate::battleships::{Cell, Rules};
use crate::rng::{Rng, Stream};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Labels {
    None,
    Letters,
    From(usize),
}

#[derive(Clone, Debug)]
struct Style {
    water: &'static str,
    /// The mark of all ships, or else each has its number.
    ship: Option<&'static str>,
    /// What stands before the fields of a line, between them, and after them.
    frame: [&'static str; 3],
    /// The labels down the side and across the top, each with whether they count backwards.
    labels: [(Labels, bool); 2],
    labels_are_right: bool,
    labels_are_below: bool,
    corner: &'static str,
    /// The lines above each grid.
    title: &'static str,
    trims_lines: bool,
}

fn styles() -> impl Strategy<Value = Style> {
    let waters = [".", "0", "~", "-", "W", "o", "-1", "0.0", "water", "🌊", "", " "];
    let ships = [None, Some("X"), Some("#"), Some("*"), Some("1"), Some("ship"), Some("🚢")];
    let frames = [
        ["", "", ""],
        ["", " ", ""],
        ["", ",", ""],
        ["", ";", ";"],
        ["", "\t", ""],
        ["\"", "\",\"", "\""],
        ["| ", " | ", " |"],
        ["|", "", "|"],
        ["  [", ", ", "],"],
        ["│ ", " ", " │"],
        ["[", "][", "]"],
    ];
    let titles = ["", "\n", "My fleet\n", "\nGame 2\n\n", "# Anna\n=========\n", ",,,,,,\n"];
    let kinds = [Labels::None, Labels::None, Labels::Letters, Labels::From(0), Labels::From(1)];
    let labels = (select(kinds.to_vec()), any::<bool>());
    let marks = (select(waters.to_vec()), select(ships.to_vec()), select(frames.to_vec()));
    let texts = (select(vec!["", "row", "#"]), select(titles.to_vec()));
    (marks, [labels.clone(), labels], any::<[bool; 3]>(), texts).prop_map(
        |((water, ship, frame), labels, [right, below, trims_lines], (corner, title))| Style {
            water,
            ship,
            frame,
            labels,
            labels_are_right: right,
            labels_are_below: below,
            corner,
            title,
            trims_lines,
        },
    )
}

impl Style {
    fn draw(&self, fleet: &[Hull], rules: &Rules) -> String {
        let [side, top] = self.labels;
        let is_transposed = top.0 == Labels::Letters && side.0 != Labels::Letters;
        let mut counts = [rules.size(), rules.width()];
        counts.rotate_left(is_transposed.into());
        let order = |(kind, backwards): (Labels, bool), count: usize| {
            let place =
                move |at| if backwards && kind != Labels::None { count - 1 - at } else { at };
            (0..count).map(place)
        };
        let label = |kind: Labels, place: usize| match kind {
            Labels::None => None,
            Labels::Letters => Some(row_label(place).to_uppercase()),
            Labels::From(first) => Some((first + place).to_string()),
        };
        let mark = |down: usize, across: usize| {
            let (row, column) = if is_transposed { (across, down) } else { (down, across) };
            let covers = |&ship: &Hull| cells(ship, rules).any(|cell| cell == Cell { row, column });
            match fleet.iter().position(covers) {
                Some(ship) => self.ship.map_or((ship + 1).to_string(), str::to_owned),
                None => self.water.to_owned(),
            }
        };
        let line = |label: Option<String>, fields: Vec<String>| {
            let [before, between, after] = self.frame;
            let (fields, gap) =
                (fields.join(between), if between.is_empty() { " " } else { between });
            let line = match label {
                Some(label) if self.labels_are_right => {
                    format!("{before}{fields}{gap}{label}{after}")
                }
                Some(label) => format!("{before}{label:>3}{gap}{fields}{after}"),
                None => format!("{before}{fields}{after}"),
            };
            format!("{}\n", if self.trims_lines { line.trim_end() } else { &line })
        };
        let row = |down| {
            line(
                label(side.0, down),
                order(top, counts[1]).map(|across| mark(down, across)).collect(),
            )
        };
        let rows: String = order(side, counts[0]).map(row).collect();
        let header: Option<_> = order(top, counts[1]).map(|place| label(top.0, place)).collect();
        let corner = label(side.0, 0).map(|_| self.corner.to_owned());
        let header = header.map_or(String::new(), |labels| line(corner, labels));
        let (above, below) = if self.labels_are_below { ("", &*header) } else { (&*header, "") };
        format!("{}{above}{rows}{below}", self.title)
    }

    /// Whether the style is so common and clear that it must be read.
    fn is_ordinary(&self, rules: &Rules) -> bool {
        let is_run_together = self.frame[1].is_empty();
        if is_run_together
            && rules.size() != rules.width()
            && (self.water == "🌊" || self.ship == Some("🚢"))
        {
            return false;
        }
        let is_one_sign = |mark: &str| mark.chars().count() == 1;
        let has_labels = self.labels.iter().all(|labels| labels.0 != Labels::None);
        let is_delimited = self.frame[1].contains([',', ';', '|']);
        match self.water.trim() {
            "" => is_delimited && has_labels,
            water => !is_run_together || is_one_sign(water) && self.ship.is_none_or(is_one_sign),
        }
    }

    /// Whether it writes every cell, which a fair test needs.
    fn keeps_its_cells(&self) -> bool {
        let width = |mark: &str| mark.chars().count();
        // In `10987654321` no label stands above its column, which only matters if water is spaces.
        if self.frame[1].is_empty()
            && self.water == " "
            && self.labels[1] == (Labels::From(1), true)
        {
            return false;
        }
        self.frame[1].contains([',', ';', '|', '\t'])
            || ["][", " "].contains(&self.frame[1]) && !self.water.trim().is_empty()
            || width(self.water) == 1 && self.ship.map_or(1, width) == 1
    }
}

/// Ships that may not touch, each put anywhere until it fits.
fn any_fleet(rules: &Rules, rng: &mut Rng) -> Vec<Hull> {
    loop {
        let mut fleet: Vec<Hull> = Vec::new();
        for &length in rules.fleet() {
            let places = Vec::from_iter(rules.grid().hulls(length));
            let ship = places[rng.below(places.len())];
            if fleet.iter().all(|&other| may_lie_together(ship, other, rules)) {
                fleet.push(ship);
            }
        }
        if fleet.len() == rules.fleet().len() {
            return fleet;
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(25),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn layouts_are_never_changed(
        board in select(vec!["4 fleet 3,2", "3x5 fleet 2,1", "6x4 fleet 3,2,1", "10 fleet 5,4,3,3,2", "11x12 fleet 4,1"]),
        style in styles().prop_filter("cells vanish", Style::keeps_its_cells),
        count in 1..4,
        seed in any::<u64>(),
    ) {
        let under = format!("russian size {board}");
        let (rules, mut rng) = (rules(&under), Rng::new(seed, Stream::Dice, 0));
        let fleets: Vec<_> = (0..count).map(|_| any_fleet(&rules, &mut rng)).collect();
        let text: String = fleets.iter().map(|fleet| style.draw(fleet, &rules)).collect();
        let written: Vec<_> = fleets.iter().map(|fleet| spelled(rules.grid(), fleet)).collect();
        match layouts(&text, &under) {
            Ok(read) => prop_assert_eq!(read, written, "\n{}", text),
            Err(cause) => prop_assert!(!style.is_ordinary(&rules), "{cause}\n{text}"),
        }

        // Without the line of one of its rows, a grid must not vanish or take a row from elsewhere.
        let last = style.draw(&any_fleet(&rules, &mut rng), &rules);
        let mut lines = Vec::from_iter(last.lines());
        lines.remove(lines.len() - 2);
        let damaged = text + &lines.join("\n");
        if !style.water.trim().is_empty() && style.water != "-" {
            prop_assert!(layouts(&damaged, &under).is_err(), "\n{damaged}");
        }
    }
}
