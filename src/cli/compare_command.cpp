#include "camera/cameras.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"

namespace cleave {

void compare_command(const Request& request) {
    Batch batch(request);
    const Settings& settings = batch.settings();
    const std::vector<Camera> cameras = batch.cameras(command_camera(batch.model(), settings));
    const JudgeSettings judging = judge_settings(batch.model(), settings, settings.size);

    Record by_name;
    std::vector<Record> rows;
    for (const Order order : painting_orders()) {
        const OrderSource source = batch.bench().order_source(settings, order).value();
        const OrderScore score = *batch.watched(
            "Judging", [&](Progress& progress) { return score_order(source, cameras, judging, &progress); });
        Record record{{"wrong_front", Figure::share(score.wrong_front)},
                      {"wrong_blend", Figure::share(score.wrong_blend)},
                      {"triangles", Figure::count(score.triangles)},
                      {"order_ms", Figure::time(score.order_ms)}};
        if (settings.trees.bsp.max_corners != 3)
            record.insert(record.end() - 1, {"polygons", Figure::count(score.polygons.value_or(score.triangles))});
        by_name.push_back({order->name, Figure::record(record)});
        record.insert(record.begin(), {"name", Figure::name(order->name)});
        rows.push_back(std::move(record));
    }
    IgnoredFlags& flags = batch.flags();
    flags.use({"back-faces", "section", "section-at", "section-flip"});
    flags.ignore({"tree"}, "compare measures the order of every tree");
    batch.finish();
    print_report({{"views", Figure::count(cameras.size())}, {"orders", {by_name, Figure::table(rows).text}}},
                 request.json);
}

}  // namespace cleave
