//! The three programs that sizes and times are quoted for. The benchmark uses them too.

pub const INPUT_ALONE: &str = r#"use proconio::input;
use proconio::marker::{Chars, Usize1};

fn main() {
    input! { n: usize, a: [Usize1; n], s: Chars }
    println!("{} {}", a.iter().sum::<usize>(), s.len());
}
"#;

pub const WITH_JOIN: &str = r#"use itertools::Itertools;
use proconio::input;
use proconio::marker::{Chars, Usize1};

fn main() {
    input! { n: usize, a: [Usize1; n], s: Chars }
    println!("{} {}", a.iter().join(" "), s.len());
}
"#;

pub const WITH_FIVE_TOOLS: &str = r#"use itertools::{iproduct, Itertools};
use proconio::input;
use proconio::marker::{Chars, Usize1};

fn main() {
    input! { n: usize, a: [Usize1; n], s: Chars }
    println!("{}", a.iter().sorted().join(" "));
    println!("{}", (0..n).permutations(2).count());
    println!("{}", s.iter().tuple_windows().filter(|(x, y)| x == y).count());
    println!("{}", iproduct!(0..n, 0..n).filter(|&(i, j)| a[i] < a[j]).count());
}
"#;
