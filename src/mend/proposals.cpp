#include "mend/proposals.hpp"

#include "mend/appraiser.hpp"
#include "mend/edits.hpp"

namespace cleave {
namespace {

constexpr std::size_t kFragmentsSearched = 768;
constexpr std::size_t kFragmentsChecked = 4096;
constexpr double kNoProfit = -kInfinity;

// Tries some dozens of cuts, and then moves the splits of the best few for as long as that helps.
class CutSearch {
public:
    CutSearch(const Evidence& evidence, PatchId patch, bool t_junctions, double price)
        : work_(evidence.work()),
          appraiser_(evidence, kFragmentsSearched),
          patch_(patch),
          t_junctions_(t_junctions),
          price_(price) {}

    PatchProposals run() {
        constexpr std::size_t kRivalsTried = 6;
        constexpr std::size_t kCutsRefined = 3;
        for (int edge = 0; edge < 3; ++edge) {
            const PatchEdge own{patch_, edge};
            for (const double at : {0.25, 0.5, 0.75}) consider({{{own, at}}});
            for (const double at : {0.3, 0.6}) cut_corner_off({own, at}, {{patch_, (edge + 1) % 3}, 1 - at});
            if (const auto twin = twin_in_face(work_, own)) cut_quad(own, *twin);
        }
        for (const PatchId rival : appraiser_.rivals(patch_, kRivalsTried)) cut_along(work_[rival].corners);

        std::ranges::stable_sort(tried_, std::greater(), &Trial::profit);
        for (const Trial& trial : std::span(tried_).first(std::min(tried_.size(), kCutsRefined))) refine(trial);
        return std::move(best_);
    }

private:
    struct Trial {
        Recipe recipe;
        double profit;
    };

    // Returns the recipe's profit, and keeps its edit if that is the best so far.
    double appraise(const Recipe& recipe) {
        std::optional<Edit> edit = edit_of(work_, recipe, t_junctions_);
        if (!edit) return kNoProfit;
        const double gain = appraiser_.gain(*edit);
        Proposal proposal{std::move(*edit), gain};
        const double profit = proposal.profit(price_);
        Proposal& best = recipe.splits.empty() ? best_.flip : best_.cut;
        if (gain > 0 && (best.gain == 0 || profit > best.profit(price_))) best = std::move(proposal);
        return profit;
    }

    void consider(const Recipe& recipe) {
        const double profit = appraise(recipe);
        if (!recipe.splits.empty() && profit > kNoProfit) tried_.push_back({recipe, profit});
    }

    // The order of the splits chooses the diagonal of the quad that remains.
    void cut_corner_off(EdgeSplit a, EdgeSplit b) {
        consider({{a, b}});
        consider({{b, a}});
    }

    // The two patches form a quad, of which the edge is a diagonal.
    void cut_quad(PatchEdge diagonal, PatchEdge twin) {
        quads_.push_back({diagonal, twin});
        consider({{}, diagonal});
        for (const int turn : {1, 2}) {
            const PatchEdge side{patch_, (diagonal.edge + turn) % 3};
            const PatchEdge opposite{twin.patch, (twin.edge + turn) % 3};
            consider({{{side, 0.5}}, diagonal});
            consider({{{side, 0.5}, {opposite, 0.5}}, diagonal});
        }
    }

    // Where two surfaces pierce or meet each other, only a cut along the other's plane lets them be ordered.
    void cut_along(const Triangle& rival) {
        const glm::dvec3 normal = area_normal(rival);
        const auto crossing = [&](PatchEdge edge) -> std::optional<EdgeSplit> {
            // Nearer to a corner than this, the plane passes through the corner.
            constexpr double kLeastShare = 0.01;
            const auto height = [&](int corner) {
                return glm::dot(normal, glm::dvec3(work_[edge.patch].corners[corner % 3]) - glm::dvec3(rival[0]));
            };
            const double from = height(edge.edge);
            const double to = height(edge.edge + 1);
            if ((from < 0) == (to < 0)) return std::nullopt;
            const double at = from / (from - to);
            return at > kLeastShare && at < 1 - kLeastShare ? std::optional(EdgeSplit{edge, at}) : std::nullopt;
        };
        std::vector<EdgeSplit> splits;
        for (int edge = 0; edge < 3; ++edge) {
            if (const auto split = crossing({patch_, edge})) splits.push_back(*split);
        }
        for (const EdgeSplit& split : splits) consider({{split}});
        if (splits.size() == 2) cut_corner_off(splits[0], splits[1]);
        for (const auto& [diagonal, twin] : quads_) {
            Recipe across{{}, diagonal};
            for (const PatchEdge half : {diagonal, twin}) {
                for (const int turn : {1, 2}) {
                    if (const auto split = crossing({half.patch, (half.edge + turn) % 3}))
                        across.splits.push_back(*split);
                }
            }
            if (!across.splits.empty()) consider(across);
        }
    }

    void refine(Trial best) {
        for (const double step : {0.16, 0.08, 0.04, 0.02}) {
            for (std::size_t i = 0; i < best.recipe.splits.size(); ++i) {
                for (const double move : {-step, step}) {
                    Recipe recipe = best.recipe;
                    recipe.splits[i].at += move;
                    const double at = recipe.splits[i].at;
                    const double profit = at > 0 && at < 1 ? appraise(recipe) : kNoProfit;
                    if (profit <= best.profit) continue;
                    best = {std::move(recipe), profit};
                    break;
                }
            }
        }
    }

    const Patchwork& work_;
    Appraiser appraiser_;
    PatchId patch_;
    bool t_junctions_;
    double price_;
    std::vector<std::array<PatchEdge, 2>> quads_;  // the two sides of each diagonal
    std::vector<Trial> tried_;
    PatchProposals best_;
};

}  // namespace

PatchProposals propose_for_patch(const Evidence& evidence, PatchId patch, bool t_junctions, double price) {
    PatchProposals best = CutSearch(evidence, patch, t_junctions, price).run();
    if (evidence.fragments_of(patch).size() > kFragmentsSearched) best.cut.gain = checked_gain(evidence, best.cut.edit);
    return best;
}

Proposal propose_for_corner(const Evidence& evidence, glm::vec3 corner, double price) {
    // A corner has several patches.
    Appraiser appraiser(evidence, kFragmentsSearched / 2);
    Proposal best;
    for (const glm::vec3 target : slide_targets(evidence.work(), corner)) {
        for (const double share : {0.04, 0.12, 0.3, 1.0}) {
            std::optional<Edit> edit = slide(evidence.work(), corner, target, share);
            if (!edit) continue;
            const double gain = appraiser.gain(*edit);
            Proposal proposal{std::move(*edit), gain};
            if (proposal.profit(price) > best.profit(price)) best = std::move(proposal);
        }
    }
    return best;
}

double checked_gain(const Evidence& evidence, const Edit& edit) {
    return Appraiser(evidence, kFragmentsChecked).gain(edit);
}

}  // namespace cleave
