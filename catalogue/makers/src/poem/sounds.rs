//! What spelling tells of a word's sound. It suits languages in Latin, Greek or Cyrillic letters.

const VOWELS: &str = "aeiouyáàâäãåæéèêëęěíìîïóòôöõőøúùûüűůýąαεηιουωάέήίόύώаеёиоуыэюяіїє";

/// The places of the first letters of a word's groups of vowels. In English a closing `e` is as a rule silent.
fn nuclei(letters: &[char], is_english: bool) -> Vec<usize> {
    let is_vowel = |at: usize| VOWELS.contains(letters[at]);
    let mut places: Vec<usize> =
        (0..letters.len()).filter(|&at| is_vowel(at) && (at == 0 || !is_vowel(at - 1))).collect();
    let is_silent = match letters {
        [.., before, 'l', 'e'] | [.., before, 'l', 'e', 's' | 'd'] => {
            VOWELS.contains(*before) || *before == 'l'
        }
        [.., before, 'e'] => !VOWELS.contains(*before),
        [.., before, 'e', 's'] => !VOWELS.contains(*before) && !"scgxzh".contains(*before),
        [.., before, 'e', 'd'] => !VOWELS.contains(*before) && !"td".contains(*before),
        _ => false,
    };
    if is_english && is_silent && places.len() > 1 {
        places.pop();
    }
    places
}

/// A word's syllables, and its ending from the last vowel that is heard.
pub fn sound(word: &str, is_english: bool) -> (usize, String) {
    let letters: Vec<char> = word.to_lowercase().chars().collect();
    let places = nuclei(&letters, is_english);
    (places.len().max(1), letters[places.last().copied().unwrap_or(0)..].iter().collect())
}
