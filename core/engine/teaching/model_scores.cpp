#include "core/engine/teaching/model_scores.h"

#include "core/engine/teaching/confidence.h"

#include <algorithm>

namespace swarmseg {

Eigen::MatrixXf classScores(const TaughtModel& model, const Descriptions& descriptions)
{
    const Eigen::Index inputs = model.layout().size();
    const Eigen::Index classes = std::ssize(model.classes);
    const auto hidden = hiddenLayerOf(model);
    const Eigen::MatrixXf units =
        ((hidden.topRows(inputs).transpose() * descriptions).colwise() + hidden.row(inputs).transpose())
            .cwiseMax(0);
    return (RowMatrix::Map(model.outputWeights.data(), classes, TaughtModel::hiddenUnits) * units).colwise() +
           Eigen::VectorXf::Map(model.outputBiases.data(), classes);
}

std::vector<int> bestClasses(const TaughtModel& model, const Descriptions& descriptions)
{
    const Eigen::MatrixXf all = classScores(model, descriptions);
    std::vector<int> best(all.cols());
    for (Eigen::Index index = 0; index < all.cols(); ++index) {
        all.col(index).maxCoeff(&best[index]);
    }
    return best;
}

double meanDoubt(const TaughtModel& model, const Descriptions& descriptions)
{
    Eigen::MatrixXf all = classScores(model, descriptions);
    double sum = 0;
    for (auto own : all.colwise()) {
        std::partial_sort(own.begin(), own.begin() + 2, own.end(), std::greater());
        sum += doubtAtLead(own[0] - own[1]);
    }
    return sum / static_cast<double>(std::max<Eigen::Index>(all.cols(), 1));
}

} // namespace swarmseg
