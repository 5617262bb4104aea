// Geodesic distances say roughly what a mark takes (Bai and Sapiro 2007). Colours are learnt from that, and a
// minimum cut weighs both against the borders. One cut is easily too small or too large, so a series of them
// is made with a rising bias (Carreira and Sminchisescu 2010), and they vote by how plausible each looks. The
// vote then teaches better colours, for a second round.
#include "core/engine/selection/piece_cut.h"

#include "core/engine/selection/color_model.h"
#include "core/engine/selection/min_cut.h"
#include "core/engine/selection/plausibility.h"

#include <tbb/parallel_invoke.h>

namespace swarmseg {
namespace {

constexpr int cutRounds = 2;
/// A series has this many cuts below the usual bias, and as many above.
constexpr int biasSteps = 3;

struct Candidate {
    PerPiece taken;
    float score;
};

class PieceCutter {
public:
    PieceCutter(const PieceGraph& graph, const Request& request, const PieceEvidence& evidence)
        : graph_(graph),
          request_(request),
          evidence_(evidence),
          situation_(evidence.situation),
          fixed_(evidence.seeds - (evidence.rivals > 0 || evidence.barred > 0.5F).cast<float>())
    {
        fixed_ = (1 - evidence.occupied) * (evidence.open == 0 && evidence.rivals == 0).select(1, fixed_);
    }

    PerPiece cut() const
    {
        PerPiece belief =
            1 /
            (1 + (-weights::beliefSharpness * evidence_.nearness - situation_.beliefInGain * evidence_.gain)
                     .min(20)
                     .exp());
        belief = (evidence_.barred > weights::barredShare).select(0, belief);
        PerPiece votes;
        for (int round = 0; round < cutRounds; ++round) {
            const PerPiece looks = byLooks(belief);
            votes = voteAmong(candidatesFor(evidence_.gain + looks));
            belief = (weights::beliefKept * belief + votes) / (1 + weights::beliefKept);
        }
        const PerPiece taken = (votes > 0.5F).cast<float>();
        if (request_.isLoop()) {
            return standsOut(taken) ? taken : evidence_.seeds;
        }
        return request_.mends() || taken.sum() > 3 * evidence_.seeds.sum() ? taken : taken.max(evenPatch());
    }

private:
    /// All that no border parts from the mark. A first mark means that much, however little it looks like an
    /// object.
    PerPiece evenPatch() const
    {
        const PerPiece distances = graph_.distancesFrom(PieceGraph::unreached * (1 - evidence_.seeds), 0);
        return graph_.connected((distances < weights::evenDistance && fixed_ >= 0).cast<float>() *
                                    evidence_.open,
                                evidence_.seeds);
    }

    /// What taking a pixel of each piece gains by its colour and its texture.
    PerPiece byLooks(const PerPiece& belief) const
    {
        const PerPiece& open = evidence_.open;
        const PerPiece taken = belief * open + weights::settledAmongTaken * (1 - open);
        const PerPiece left = (1 - belief) * open + weights::rivalColors * evidence_.rivals;
        return situation_.color * ColorModel(graph_, taken, left, weights::takenColors).ofPieces() +
               situation_.texture * textureLogRatios(graph_, taken, left);
    }

    bool standsOut(const PerPiece& taken) const
    {
        const PerPiece ratios = ColorModel(graph_, taken, 1 - taken, weights::takenColors).ofPieces();
        return (ratios * taken * graph_.area).sum() > weights::standingOut * (taken * graph_.area).sum();
    }

    std::vector<Candidate> candidatesFor(const PerPiece& gain) const
    {
        std::vector<Candidate> usual;
        std::vector<Candidate> others;
        tbb::parallel_invoke([&] { usual = series(gain, evidence_.scale, 0); },
                             [&] {
                                 // The click may be on a leg, or on another thing, and not in the middle of a
                                 // blob.
                                 if (request_.mends()) {
                                     others = series(gain - evidence_.gainOfDisc + weights::biasWithoutDisc,
                                                     std::min(evidence_.scale, weights::scaleWithoutDisc),
                                                     weights::scoreWithoutDisc);
                                 }
                             });
        usual.append_range(others);
        return usual;
    }

    std::vector<Candidate> series(const PerPiece& gain, float scale, float score) const
    {
        const float ofFrame = request_.keeps ? -situation_.frame : weights::frameWhenRemoving;
        const PerPiece crowded = (evidence_.barred > weights::barredShare).select(graph_.area, 0);
        const PerPiece pulls =
            graph_.area * gain - weights::partlyBarred * crowded + ofFrame * graph_.unit * graph_.frameLength;
        // A lower bias takes only what a higher one took, so each cut is made within the one before.
        std::vector<Candidate> candidates;
        PerPiece taken = evidence_.open * (fixed_ >= 0).cast<float>();
        float plausibility = 0;
        for (int step = biasSteps; step >= -biasSteps; --step) {
            const PerPiece fewer =
                cutWithin(taken, pulls + static_cast<float>(step) * situation_.biasStep * graph_.area,
                          situation_.hold * scale * graph_.unit);
            if (candidates.empty() || (fewer != taken).any()) {
                plausibility = plausibilityOf(fewer, graph_, request_, evidence_);
            }
            taken = fewer;
            candidates.push_back(
                {taken, score + plausibility - weights::unusualBias * static_cast<float>(step * step)});
        }
        return candidates;
    }

    /// Only the pieces of `allowed` that are not fixed become nodes. The borders to the others become pulls.
    PerPiece cutWithin(const PerPiece& allowed, const PerPiece& pulls, float hold) const
    {
        std::vector<int> pieces;
        std::vector<int> nodeOf(graph_.size(), -1);
        for (int piece = 1; piece < graph_.size(); ++piece) {
            if (allowed[piece] > 0 && fixed_[piece] == 0) {
                nodeOf[piece] = static_cast<int>(pieces.size());
                pieces.push_back(piece);
            }
        }
        MinCut cut(static_cast<int>(pieces.size()), 3 * static_cast<int>(pieces.size()));
        for (const int piece : pieces) {
            float pull = pulls[piece];
            for (const auto [other, border] : graph_.neighbours[piece]) {
                const float strength = hold * graph_.borders[border].hold;
                if (nodeOf[other] < 0) {
                    pull += (1 - evidence_.occupied[other]) * (fixed_[other] > 0 ? strength : -strength);
                } else if (other < piece) {
                    cut.link(nodeOf[piece], nodeOf[other], strength);
                }
            }
            cut.pull(nodeOf[piece], pull);
        }
        cut.solve();
        PerPiece taken = evidence_.seeds;
        for (const int piece : pieces) {
            taken[piece] = cut.isTaken(nodeOf[piece]) ? 1 : 0;
        }
        return request_.isLoop() ? taken : graph_.connected(taken, evidence_.seeds);
    }

    PerPiece voteAmong(const std::vector<Candidate>& candidates) const
    {
        const float best = std::ranges::max_element(candidates, {}, &Candidate::score)->score;
        PerPiece votes = PerPiece::Zero(graph_.size());
        float total = 0;
        for (const Candidate& candidate : candidates) {
            const float weight = std::exp(std::max(candidate.score - best, -20.0F));
            votes += weight * candidate.taken;
            total += weight;
        }
        return votes / total;
    }

    const PieceGraph& graph_;
    const Request& request_;
    const PieceEvidence& evidence_;
    const weights::Situation& situation_;
    PerPiece fixed_; ///< 1 for a piece that must be on the mark's side, -1 for one that must not, else 0.
};

} // namespace

PerPiece cutPieces(const PieceGraph& graph, const Request& request, const PieceEvidence& evidence)
{
    return PieceCutter(graph, request, evidence).cut();
}

} // namespace swarmseg
