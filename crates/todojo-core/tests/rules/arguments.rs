use serde_json::{Value, json};
use todojo_core::tools::Dialect;

use crate::world::assert_says;

#[track_caller]
fn all_mean(tool: &str, clean: Value, slips: &[Value]) {
    let expected = Dialect::Todojo.parse(tool, clean).unwrap();
    for slip in slips {
        assert_eq!(Dialect::Todojo.parse(tool, slip.clone()).as_ref(), Ok(&expected), "{slip}");
    }
}

#[test]
fn lists_arrive_in_many_shapes() {
    let clean = json!({"tasks": [{"title": "A"}, {"title": "It's B"}]});
    let slips = [
        json!({"tasks": ["A", "It's B"]}),
        json!({"tasks": r#"[{"title": "A"}, {"title": "It's B"}]"#}),
        json!({"tasks": [r#"{"title": "A"}"#, r#"{"title": "It's B"}"#]}),
        json!({"tasks": [r#"["A", "It's B"]"#]}),
        json!({"tasks": r#"[{'title': 'A'}, {'title': "It's B"},]"#}),
        json!({"tasks": r#"[{'title': 'A', 'description': None, 'done': False}, {'title': 'It\'s B'}]"#}),
        json!({"tasks": {"tasks": ["A", "It's B"]}}),
        json!({"todos": [{"content": "A", "activeForm": "Aing", "status": "pending"}, {"content": "It's B"}]}),
        json!({"plan": [{"step": "A"}, {"step": "It's B"}], "explanation": "Why"}),
        json!({"todoList": [{"id": 1, "description": "A"}, {"id": 2, "subject": "It's B"}]}),
        json!({"tasks": [{"title": "A", "description": ""}, null, {"Title": "It's B", "description": null}]}),
        json!({"tasks": ["A", "It's B"], "title": null, "parallel": "false", "startFirst": "True", "wait_for_previous": true}),
        json!({"tasks": ["A", "It's B"], "title": " ", "parallel": 0, "start_first": "", "_session": "pi:1"}),
        json!(r#"{"tasks": ["A", "It's B"]}"#),
    ];
    all_mean("create_task_plan", clean, &slips);
    all_mean(
        "create_task_plan",
        json!({"tasks": [{"title": "A"}]}),
        &[json!({"tasks": "A"}), json!({"tasks": {"title": "A"}})],
    );
    for title in
        ["[WIP] Fix it", "[1] Fix it", "{braces} in a title", "[ ] Tick", "[\"quoted\"] is parsed wrongly"]
    {
        all_mean("create_task_plan", json!({"tasks": [{"title": title}]}), &[json!({"tasks": [title]})]);
    }
}

#[test]
fn ids_arrive_decorated_and_under_other_names() {
    let ids = [
        json!(3),
        json!(3.0),
        json!("3"),
        json!("t3"),
        json!(" T-3 "),
        json!("#3"),
        json!("[T3]"),
        json!("task 3"),
        json!("`T3`"),
        json!("T3: Write 2 tests"),
        json!(["T3"]),
    ];
    all_mean("start_task", json!({"task_id": "T3"}), &ids.map(|id| json!({"task_id": id})));
    let names = [
        json!({"taskId": 3}),
        json!({"id": 3}),
        json!({"task": "T3"}),
        json!({"id": 3, "task_id": "T3", "plan_id": "null"}),
    ];
    all_mean("start_task", json!({"task_id": "T3"}), &names);
    let advances =
        [json!({"task_id": 1}), json!({"completeTaskId": "1", "start_task_id": "", "plan_id": null})];
    all_mean("advance_task", json!({"complete_task_id": "T1"}), &advances);
    all_mean(
        "get_task_plan",
        json!({"plan_id": "k7m2qd"}),
        &[json!({"planId": "Plan K7M2QD."}), json!({"plan": "`k7m2qd`"})],
    );
    let orders = [
        json!("T2, T1"),
        json!("[2, 1]"),
        json!("['T2', 'T1']"),
        json!([{"id": 2}, {"task_id": "T1"}]),
        json!("2 1"),
    ];
    all_mean(
        "reorder_tasks",
        json!({"ordered_task_ids": ["T2", "T1"]}),
        &orders.map(|order| json!({"ordered_task_ids": order})),
    );
}

#[test]
fn statuses_arrive_in_other_words() {
    let update = |status| json!({"tasks": [{"task_id": "T1", "status": status}]});
    all_mean(
        "update_tasks",
        update("active"),
        &["in_progress", "in-progress", "inProgress", "IN PROGRESS"].map(update),
    );
    all_mean("update_tasks", update("queued"), &["pending", "not-started", "todo"].map(update));
    all_mean("update_tasks", update("skipped"), &["cancelled", "canceled"].map(update));
    let unwrapped =
        [update("done"), json!({"id": 1, "status": "Done"}), json!({"tasks": {"id": 1, "done": true}})];
    all_mean("update_tasks", update("completed"), &unwrapped);
}

#[test]
fn what_could_mean_two_things_is_refused_with_its_cause_and_the_call() {
    let cases = [
        ("start_task", json!({}), "task_id is missing"),
        ("start_task", json!({"task_id": "T1, T2"}), "not one task id"),
        ("start_task", json!({"task_id": 1.5}), "not one task id"),
        ("start_task", json!({"task_id": -1}), "not one task id"),
        ("start_task", json!({"task_id": "Write 2 tests"}), "not one task id"),
        ("start_task", json!({"task_id": "T1", "id": 2}), "both T1 and T2"),
        ("start_task", json!({"task_id": "T1", "taskId": "T2"}), "given twice"),
        ("add_task", json!({"title": {"a": 1}}), "title must be text"),
        ("create_task_plan", json!({"tasks": "1. A\n2. B"}), "several lines"),
        ("create_task_plan", json!({"tasks": r#"[{"title": "A"}, {"title": "#}), "not valid JSON"),
        ("create_task_plan", json!({"tasks": format!("{}'a'", "[".repeat(100_000))}), "not valid JSON"),
        ("create_task_plan", json!({"tasks": ["A"], "todos": ["B"]}), "given twice"),
        ("create_task_plan", json!({"tasks": ["A"], "parallel": "maybe"}), "true or false"),
        ("create_task_plan", json!({"tasks": [{"priority": 1}]}), "title is missing"),
        (
            "update_tasks",
            json!({"tasks": [{"task_id": 1, "status": "review_addressed"}]}),
            "is not a status; use",
        ),
        ("update_tasks", json!({"tasks": [{"task_id": 1}]}), "Nothing is given"),
    ];
    for (tool, arguments, cause) in cases {
        let refusal = Dialect::Todojo.parse(tool, arguments).unwrap_err().for_agent();
        assert_says(&refusal, &[cause, &format!("Call {tool} again with")]);
    }
    assert_says(
        &Dialect::Todojo.parse("todo", json!({})).unwrap_err().for_agent(),
        &["no tool", "create_task_plan"],
    );
    let refusal = Dialect::Todo.parse("todo", json!({"action": "remove"})).unwrap_err().for_agent();
    assert_says(&refusal, &["\"remove\" is not one of", "toggle"]);
}
