#include "core/engine/teaching/training_set.h"

#include "core/engine/teaching/augmentation.h"

#include <tbb/parallel_for.h>

namespace swarmseg {

TrainingSet::TrainingSet(const ExamplePool& pool, bool variesLight)
    : layout_(pool.layout()),
      classCount_(static_cast<int>(pool.classes().size())),
      inputs_(layout_.size() + 1, size)
{
    constexpr int chunk = 2048;
    const auto chunkAt = [&](int first) { return inputs_.block(1, first, layout_.size(), chunk); };
    tbb::parallel_for(0, size, chunk, [&](int first) {
        Augmenter augmenter(pool, variesLight, first);
        for (int example = first; example < first + chunk; ++example) {
            inputs_(0, example) = 1;
            augmenter.draw(classOf(example), inputs_.col(example).tail(layout_.size()));
        }
        takeDifferences(chunkAt(first));
    });
    chooseScaling(chunkAt(0), variesLight);
    tbb::parallel_for(0, size, chunk, [&](int first) {
        chunkAt(first) = gain_.asDiagonal() * (chunkAt(first).colwise() - mean_);
    });
}

void TrainingSet::takeDifferences(Eigen::Ref<Eigen::MatrixXf> descriptions) const
{
    for (const Cue cue : {Cue::Pixel, Cue::PhotoMean, Cue::Near, Cue::Far, Cue::Lowest, Cue::Highest}) {
        layout_.of(descriptions, cue) -= layout_.of(descriptions, Cue::Smoothed);
    }
}

void TrainingSet::chooseScaling(const Eigen::MatrixXf& sample, bool variesLight)
{
    // Or a number that hardly varies among the examples would be blown up.
    constexpr float minimumSpread = 0.03F;
    constexpr float minimumTextureSpread = 0.3F;
    // Under weight decay, a faint input is used only where the strong ones fail.
    constexpr std::array emphases{std::pair(Cue::Pixel, 0.4F),     std::pair(Cue::Smoothed, 1.0F),
                                  std::pair(Cue::PhotoMean, 1.6F), std::pair(Cue::Near, 0.25F),
                                  std::pair(Cue::Far, 0.3F),       std::pair(Cue::Lowest, 0.7F),
                                  std::pair(Cue::Highest, 0.13F),  std::pair(Cue::Texture, 0.18F)};

    mean_ = sample.rowwise().mean();
    Eigen::VectorXf spread =
        (sample.colwise() - mean_).cwiseAbs2().rowwise().mean().cwiseSqrt().cwiseMax(minimumSpread);
    layout_.of(spread, Cue::Texture) = layout_.of(spread, Cue::Texture).cwiseMax(minimumTextureSpread);

    gain_ = spread.cwiseInverse();
    for (const auto& [cue, emphasis] : emphases) {
        layout_.of(gain_, cue) *= cue != Cue::PhotoMean || variesLight ? emphasis : 0;
    }
}

RowMatrix TrainingSet::weightsForDescriptions(const RowMatrix& weights) const
{
    const int count = layout_.size();
    Eigen::MatrixXf differences = Eigen::MatrixXf::Identity(count, count);
    takeDifferences(differences);
    const RowMatrix scaled = gain_.asDiagonal() * weights.bottomRows(count);
    RowMatrix result(count + 1, weights.cols());
    result << differences.transpose() * scaled, weights.row(0) - mean_.transpose() * scaled;
    return result;
}

} // namespace swarmseg
