#pragma once

#include <algorithm>
#include <array>
#include <map>

#include "paint/judge.hpp"
#include "trees/cells.hpp"
#include "workspaces/common/colouring.hpp"
#include "workspaces/common/model_layer.hpp"
#include "workspaces/draw_order/bsp_building.hpp"
#include "workspaces/draw_order/mend_curve.hpp"

namespace cleave {

// The order whose faults are those of `order`. Null if it can have none.
Order judged_order(Order order, bool blended);

inline Order order_on_side(const Settings& settings, std::size_t side) {
    return side == 0 ? settings.left_order : settings.right_order;
}

// Shows two draw orders from the same camera, with their wrong pixels marked. As in `cleave compare`, the orders are
// scored on a picture of the full size. Each pane shows the middle half of that picture at the same scale.
//
// With a build step, it shows the BSP alone beside its diagram: first as it is built, and then as it paints.
class OrderPicture {
public:
    explicit OrderPicture(Workbench& bench);

    std::vector<Pane> panes(const Settings& settings);
    // The BSP's diagram for the last panes() call. Null if that tree is not built, or too large for one.
    const Shared<Diagram>& diagram() const { return diagram_; }

    // Returns the score for the camera of the last panes() call or, while that is being computed, for a recent camera.
    std::optional<OrderScore> score(const Settings& settings, Order order);
    // The same for what a side shows, which on the left may be mended. Side 0 is the left.
    std::optional<OrderScore> side_score(const Settings& settings, std::size_t side);
    // True if that score also counts pixels to the left or right of what the pane shows.
    bool wider_than_pane(const Settings& settings, std::size_t side);
    // Returns the left side's sort if it is mended, and nothing if it is not, or not yet.
    std::optional<OrderSource> mended(const Settings& settings);
    MendCurve& curve() { return curve_; }
    // Returns the most recent score without starting a new job.
    std::optional<OrderScore> last_score(Order order) const;
    // False while either side is being judged for the camera of panes().
    bool sides_judged(const Settings& settings);
    // The number of playback steps of the side that has more or, with a build step, of building and then painting.
    std::uint32_t steps() const { return std::max(steps_[0], steps_[1]); }

    struct Judged {
        OrderScore score;
        Image marks;  // the hatching, at the size of one pane
        bool wider_than_pane = false;
    };

private:
    using Judge = Derived<Judged, OrderSource, Camera, JudgeSettings, int, bool, Theme>;
    using StepJudge = Derived<Image, OrderSource, Shared<std::vector<TriangleId>>, std::uint32_t, Camera, JudgeSettings,
                              int, bool, Theme>;

    void compare_side(Pane& pane, std::size_t side, const Settings& settings);
    void build_and_paint(Pane& pane, const Settings& settings, const OrderSource& source);
    // Paints the first `painted` polygons, or all. Returns how many there are, or nothing while they are being ordered.
    std::optional<std::uint32_t> paint(Pane& pane, std::size_t side, const Settings& settings,
                                       const OrderSource& source, std::optional<std::uint32_t> painted);
    void hatch(Pane& pane, std::size_t side, const Settings& settings, const OrderSource& source);
    void mark_selection(Pane& pane, const Settings& settings, const OrderSource& source);
    std::string side_caption(const Settings& settings, std::size_t side, const OrderSource& source);
    void update_diagram(const Settings& settings, const std::optional<OrderSource>& source);
    Shared<Judged> judged(const Settings& settings, Order order, bool current);
    Shared<Judged> side_judged(const Settings& settings, std::size_t side, bool current);
    Shared<Judged> ask(Judge& judge, const OrderSource& source, const Settings& settings, bool current);

    Workbench& bench_;
    std::array<Orderer, 2> orderers_;
    std::array<Colourer, 2> colourers_;
    std::map<Order, Judge> judges_;  // for each of the painting orders
    MendCurve curve_;
    Judge mended_judge_;
    std::array<StepJudge, 2> step_judges_;
    BspBuilding building_;
    Shared<Diagram> diagram_;
    Derived<Sketch, Shared<Tree>, Marks> selection_;
    Camera camera_;
    JudgeSettings judging_;
    int pane_width_ = 1;
    std::array<std::uint32_t, 2> steps_{};
};

// Returns the fraction of wrong pixels. With transparency, a pixel is wrong if any surface was painted over a nearer
// one; otherwise only the frontmost surface counts.
inline double wrong_share(const OrderScore& score, const Settings& settings) {
    return settings.opacity < 1 ? score.wrong_blend : score.wrong_front;
}

}  // namespace cleave
