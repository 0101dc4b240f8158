use serde_json::Value;

use super::Site;

#[test]
fn a_maker_reads_what_is_uploaded_and_nothing_from_the_disk() {
    let site = Site::new();
    let mut reply = site.send("POST /api/uploads?name=my,a%3Db.txt", &[], "8 1 6\n3 5 7\n4 9 2\n");
    let reply: Value = serde_json::from_str(&reply.body_mut().read_to_string().unwrap()).unwrap();
    let file = reply["file"].as_str().unwrap();
    assert_eq!(site.get(&format!("work?spec=magic-square:file={file}"))["values"]["sum"], 15);
    site.refuses(
        &format!("GET work?spec=picture:file={file}"),
        Value::Null,
        400,
        "my_a_b.txt: it is not a PNG",
    );

    let desk = crate::Desk::with(&[("square.txt", "8 1 6\n3 5 7\n4 9 2\n")]);
    for route in ["work", "work/export/txt", "entry/thumbnail"] {
        let line =
            format!("GET {route}?spec=magic-square:file={}", desk.path("square.txt").display());
        site.refuses(&line, Value::Null, 400, "no file that this server has been sent");
    }
}
