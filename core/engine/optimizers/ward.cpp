#include "core/engine/optimizers/ward.h"

#include <numeric>

namespace swarmseg {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

class Merger {
public:
    Merger(const Centres& centres, const Eigen::ArrayXd& weights)
        : centres_(centres),
          weights_(weights.cast<float>().max(1e-12F)),
          barred_(Eigen::ArrayXf::Zero(centres.rows())),
          cheapest_(centres.rows()),
          partners_(centres.rows())
    {
        for (Eigen::Index a = 0; a < centres.rows(); ++a) {
            findPartner(a);
        }
    }

    /// Returns the cluster that is gone.
    Eigen::Index mergeCheapest()
    {
        Eigen::Index one = 0;
        cheapest_.minCoeff(&one);
        const Eigen::Index kept = std::min(one, partners_[one]);
        const Eigen::Index gone = std::max(one, partners_[one]);
        weights_[kept] += weights_[gone];
        centres_.row(kept) += (centres_.row(gone) - centres_.row(kept)) * (weights_[gone] / weights_[kept]);
        barred_[gone] = cheapest_[gone] = infinity;
        // A union is never cheaper to join than both its parts were, so the other partners stand.
        for (Eigen::Index a = 0; a < centres_.rows(); ++a) {
            if (barred_[a] == 0 && (a == kept || partners_[a] == kept || partners_[a] == gone)) {
                findPartner(a);
            }
        }
        return gone;
    }

    const Eigen::ArrayXXf& centres() const { return centres_; }

private:
    void findPartner(Eigen::Index a)
    {
        costs_ = barred_;
        for (const auto& axis : centres_.colwise()) {
            costs_ += (axis - axis[a]).square();
        }
        costs_ *= weights_ / (weights_ + weights_[a]) * weights_[a];
        costs_[a] = infinity;
        cheapest_[a] = costs_.minCoeff();
        const std::span costs(costs_.data(), costs_.size());
        partners_[a] = std::ranges::find(costs, cheapest_[a]) - costs.begin();
    }

    Eigen::ArrayXXf centres_; ///< Axis after axis, so that one centre meets all others in vectors.
    Eigen::ArrayXf weights_;
    Eigen::ArrayXf barred_; ///< Infinite for a cluster that is gone, else 0.
    Eigen::ArrayXf cheapest_;
    Eigen::ArrayXf costs_;
    std::vector<Eigen::Index> partners_;
};

} // namespace

Centres mergeDownTo(int k, const Centres& centres, const Eigen::ArrayXd& weights)
{
    std::vector<Eigen::Index> left(centres.rows());
    std::ranges::iota(left, 0);
    Merger merger(centres, weights);
    while (std::ssize(left) > k) {
        std::erase(left, merger.mergeCheapest());
    }
    return merger.centres()(left, allIndices);
}

} // namespace swarmseg
