#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/report.hpp"
#include "scene/cameras.hpp"
#include "scene/pictures/panes.hpp"
#include "scene/setting_table.hpp"

namespace cleave {

void compare_command(const Request& request) {
    Batch batch(request);
    const Settings& settings = batch.settings();
    const Pane pane = main_pane(batch.model(), settings);
    const Camera& camera = pane.camera;
    const std::vector<Camera> cameras =
        request.views > 0 ? views_around(batch.model().mesh, camera, request.views) : std::vector{camera};
    const Judging judging = judging_of(batch.model(), settings, pane.size);

    Record by_name;
    std::vector<Record> rows;
    for (const Order order : kPaintingOrders) {
        const OrderSource source = batch.bench().order_source(settings, order).value();
        const OrderScore score = *batch.watched("Judging", [&](Progress& progress) {
            return score_order(source.subject(), order, cameras, judging, &progress);
        });
        Record record{{"wrong_front", Figure::share(score.wrong_front)},
                      {"wrong_blend", Figure::share(score.wrong_blend)},
                      {"triangles", Figure::count(score.triangles)},
                      {"order_ms", Figure::time(score.order_ms)}};
        by_name.push_back({name_of(order), record_figure(record)});
        record.insert(record.begin(), {"name", Figure::name(name_of(order))});
        rows.push_back(std::move(record));
    }
    batch.finish();
    print_report(
        {{"views", Figure::count(cameras.size())}, {"orders", {record_figure(by_name).json, table_figure(rows).text}}},
        request.json);
}

}  // namespace cleave
