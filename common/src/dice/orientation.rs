//! The 24 ways in which a die can lie.

use std::fmt;

use super::{Dice, Face};
use crate::dir::Dir;

/// Why no orientation of a die shows two given values on two given faces.
///
/// ```
/// # use common::{Dice, DiceError, Face};
/// let why = Dice::from_faces((Face::Up, 1), (Face::Front, 6)).unwrap_err();
/// assert_eq!(why, DiceError::OppositeValues);
/// assert_eq!(why.to_string(), "the two values are on opposite faces");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiceError {
    /// One face was given twice.
    SameFace,
    /// The faces are opposite, which leaves the die free to spin.
    OppositeFaces,
    /// A value is not on the die.
    NoSuchValue,
    /// One value was given twice, and no two adjacent faces have it.
    EqualValues,
    /// The values are on opposite faces of the die.
    OppositeValues,
}

impl fmt::Display for DiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            DiceError::SameFace => "the two faces are the same",
            DiceError::OppositeFaces => "the two faces are opposite",
            DiceError::NoSuchValue => "a value is not on the die",
            DiceError::EqualValues => "the two values are equal",
            DiceError::OppositeValues => "the two values are on opposite faces",
        })
    }
}

impl std::error::Error for DiceError {}

impl Dice {
    /// The standard die, from the values of any two adjacent faces.
    ///
    /// # Errors
    /// If no orientation has that pair, or the faces are not adjacent.
    ///
    /// ```
    /// # use common::{Dice, DiceError, Face};
    /// let dice = Dice::from_faces((Face::Left, 1), (Face::Down, 2)).unwrap();
    /// assert_eq!(dice[Face::Front], 3);
    /// assert_eq!(Dice::from_faces((Face::Up, 7), (Face::Back, 2)), Err(DiceError::NoSuchValue));
    /// ```
    pub fn from_faces(first: (Face, u8), second: (Face, u8)) -> Result<Dice, DiceError> {
        Dice::STANDARD.oriented(first, second)
    }
}

impl<T: Clone> Dice<T> {
    /// All 24 orientations, starting with this one. Where values repeat, so may orientations.
    ///
    /// ```
    /// # use common::{Dice, Face};
    /// assert_eq!(Dice::STANDARD.orientations().filter(|dice| dice[Face::Up] == 6).count(), 4);
    /// ```
    pub fn orientations(&self) -> impl Iterator<Item = Self> {
        let mut dice = self.clone();
        (0..24).map(move |turn| {
            let current = dice.clone();
            dice = current.clone().spun_clockwise();
            if turn % 4 == 3 {
                // Rolling north and east by turns brings each face to the top once.
                dice = dice.clone().rolled([Dir::North, Dir::East][turn / 4 % 2]);
            }
            current
        })
    }

    /// This die, turned so that it shows two values on two adjacent faces.
    ///
    /// Where values repeat and several orientations fit, it is one of them.
    ///
    /// # Errors
    /// If no orientation has that pair, or the faces are not adjacent.
    ///
    /// ```
    /// # use common::{Dice, Face};
    /// let dice = Dice::new(['a', 'b', 'c', 'd', 'e', 'f']);
    /// assert_eq!(dice.oriented((Face::Up, 'f'), (Face::Front, 'e')).unwrap()[Face::Right], 'c');
    /// ```
    pub fn oriented(&self, first: (Face, T), second: (Face, T)) -> Result<Self, DiceError>
    where
        T: PartialEq,
    {
        let ((face_a, a), (face_b, b)) = (first, second);
        if face_a == face_b {
            return Err(DiceError::SameFace);
        }
        if face_a == face_b.opposite() {
            return Err(DiceError::OppositeFaces);
        }
        let found = self
            .orientations()
            .find(|dice| dice[face_a] == a && dice[face_b] == b);
        found.ok_or_else(|| {
            if !self.values.contains(&a) || !self.values.contains(&b) {
                DiceError::NoSuchValue
            } else if a == b {
                DiceError::EqualValues
            } else {
                DiceError::OppositeValues
            }
        })
    }

    /// Whether this die can be turned to look like `other`. A mirror image does not count.
    ///
    /// ```
    /// # use common::{Dice, Dir};
    /// assert!(Dice::STANDARD.rolled(Dir::West).is_rotation_of(&Dice::STANDARD));
    /// ```
    pub fn is_rotation_of(&self, other: &Self) -> bool
    where
        T: PartialEq,
    {
        self.orientations().any(|dice| dice == *other)
    }

    /// The least of its orientations: a key that two dice share if one is a rotation of the other.
    ///
    /// ```
    /// # use common::{Dice, Dir};
    /// assert_eq!(Dice::STANDARD.rolled(Dir::East).spun_clockwise().canonical(), Dice::STANDARD);
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self
    where
        T: Ord,
    {
        self.orientations().fold(self.clone(), Ord::min)
    }
}
