#pragma once

#include <array>

#include "cleave/paint/judge.hpp"
#include "scene/pictures/cell_sketch.hpp"
#include "scene/pictures/colouring.hpp"
#include "scene/pictures/model_layer.hpp"

namespace cleave {

// Two orders under one camera, with their wrong pixels marked.
class OrderPicture {
public:
    explicit OrderPicture(Workbench& bench);

    std::vector<Pane> panes(const Settings& settings);

    // For the camera of panes() or, while that is being judged, a recent one.
    std::optional<OrderScore> score(const Settings& settings, Order order);
    // Without judging anew.
    std::optional<OrderScore> last_score(Order order) const;
    // False while either side is being judged for the camera of panes().
    bool sides_judged(const Settings& settings);
    // The steps that the longer side takes to paint.
    std::uint32_t steps() const { return steps_; }

    struct Judged {
        OrderScore score;
        Image marks;
    };

private:
    using Judge = Derived<Judged, OrderSource, Camera, Judging, bool, Theme>;

    void paint_side(Pane& pane, std::size_t side, const Settings& settings, Order order);
    Shared<Judged> judged(const Settings& settings, Order order, bool current);

    Workbench& bench_;
    std::array<Orderer, 2> orderers_;
    std::array<Colourer, 2> colourers_;
    std::array<Judge, kPaintingOrders.size()> judges_;
    Derived<Sketch, Shared<Tree>, Marks> selection_;
    Camera camera_;
    Judging judging_;
    std::uint32_t steps_ = 0;
};

// What counts as wrong: under transparency, any surface painted over a nearer one.
inline double wrong_share(const OrderScore& score, const Settings& settings) {
    return settings.opacity < 1 ? score.wrong_blend : score.wrong_front;
}

std::string_view order_title(Order order);

}  // namespace cleave
