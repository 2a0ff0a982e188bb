//! The shots of the most common openings. `density` leaves nothing to chance, so the same answers
//! always lead it to the same shot, and the book changes none.

use super::super::Answer;

/// More would leave the processor's cache.
const PAGES: usize = 1 << 15;
/// The page of every position that is not in the book. All answers lead back to it.
const NOWHERE: u16 = 0;
const START: u16 = 1;

/// One position.
#[derive(Clone, Copy, Default)]
struct Page {
    shot: Option<std::num::NonZero<u16>>,
    /// By answer: a miss, a hit, and the sinking of 1 to 5 cells.
    next: [u16; 7],
}

pub(super) struct Book {
    pages: Vec<Page>,
    page: u16,
    /// A game may add one page, so the book grows where games often go.
    may_grow: bool,
}

impl Book {
    pub fn new() -> Self {
        Self { pages: vec![Page::default(); 2], page: NOWHERE, may_grow: false }
    }

    #[inline(always)]
    pub fn begin(&mut self) {
        (self.page, self.may_grow) = (START, self.pages.len() < PAGES);
    }

    #[inline(always)]
    pub fn shot(&self) -> Option<usize> {
        self.pages[usize::from(self.page)].shot.map(|shot| usize::from(shot.get()) - 1)
    }

    /// Takes the shot that was worked out for a position without one.
    #[inline(always)]
    pub fn note(&mut self, spot: usize) {
        if self.page != NOWHERE {
            self.pages[usize::from(self.page)].shot = std::num::NonZero::new(spot as u16 + 1);
        }
    }

    #[inline(always)]
    pub fn hear(&mut self, spot: usize, answer: Answer) {
        let (page, fresh) = (usize::from(self.page), self.pages.len() as u16);
        let branch = match answer {
            Answer::Miss => 0,
            Answer::Hit => 1,
            Answer::Sunk(length) => 1 + length,
        };
        let followed = self.shot() == Some(spot);
        let Some(next) = self.pages[page].next.get_mut(branch).filter(|_| followed) else {
            self.page = NOWHERE;
            return;
        };
        self.page = *next;
        if *next == NOWHERE && std::mem::take(&mut self.may_grow) {
            (*next, self.page) = (fresh, fresh);
            self.pages.push(Page::default());
        }
    }
}
