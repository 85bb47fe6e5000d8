//! From a problem's address to its name in the workspace.

use url::Url;

/// An id as it stands in a problem's name: `ITP1_11_A` is `itp1-11-a`.
pub fn normalize(id: &str) -> String {
    id.to_lowercase().replace('_', "-")
}

/// The name of the problem at `address`, where the address holds an id.
pub fn problem_name(address: &str) -> Option<String> {
    let url = Url::parse(address).ok()?;
    let segments: Vec<_> = url.path_segments()?.filter(|s| !s.is_empty()).collect();
    let (judge, id) = match (url.host_str()?.trim_start_matches("www."), &segments[..]) {
        ("acmicpc.net", ["problem", id]) => ("boj", (*id).to_owned()),
        ("judge.u-aizu.ac.jp", _) => {
            let (_, id) = url.query_pairs().find(|(key, _)| key == "id")?;
            ("aoj", id.into_owned())
        }
        ("onlinejudge.u-aizu.ac.jp", ["problems" | "challenges" | "courses", .., id]) => {
            ("aoj", (*id).to_owned())
        }
        _ => return None,
    };
    Some(format!("{judge}-{}", normalize(&id)))
}
