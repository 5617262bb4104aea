#include "core/engine/teaching/learning.h"

#include "core/engine/base/errors.h"
#include "core/engine/teaching/model_scores.h"
#include "core/engine/teaching/network_training.h"

#include <ranges>

namespace swarmseg {
namespace {

bool isMostlyBlack(const Lessons& lessons)
{
    const float black = logOfLevel(40);
    Eigen::Index balance = 0;
    for (const auto& lesson : lessons) {
        for (const auto description : lesson->anywhere.colwise()) {
            balance += logRgbOf(description.head<3>()).maxCoeff() < black ? 1 : -1;
        }
    }
    return balance > 0;
}

bool lightVaries(const Lessons& lessons, Light light)
{
    return lessons.front()->channels.isColor &&
           (light == Light::Varies || (light == Light::Auto && !isMostlyBlack(lessons)));
}

/// The network has seen every class as often, so it finds too much of the rare ones. Bayes' rule adds the
/// logarithm of each one's share. That holds for full masks; strokes show only the clear cases, and call for
/// less.
void weighByShares(TaughtModel& model, const Lessons& lessons)
{
    constexpr double forStrokes = 0.35;
    constexpr double forMasks = 0.7;

    std::vector<double> counts(model.classes.size(), 1);
    double paintedShare = 0;
    for (const auto& lesson : lessons) {
        for (const int index : bestClasses(model, lesson->anywhere)) {
            ++counts[index];
        }
        paintedShare += lesson->paintedShare / static_cast<double>(lessons.size());
    }
    const double most = std::ranges::max(counts);
    for (std::size_t index = 0; index < counts.size(); ++index) {
        model.outputBiases[index] += static_cast<float>(std::lerp(forStrokes, forMasks, paintedShare) *
                                                        std::log(counts[index] / most));
    }
}

TaughtModel modelOf(const ExamplePool& pool, const Lessons& lessons, Light light,
                    const std::stop_token& cancel)
{
    if (pool.classes().size() > TaughtModel::maxClasses) {
        throw Failure("At most " + std::to_string(TaughtModel::maxClasses) + " classes can be taught, but " +
                      std::to_string(pool.classes().size()) + " are painted.");
    }
    if (pool.classes().size() < 2) {
        return {};
    }
    TaughtModel model = trainNetwork(pool, lightVaries(lessons, light), cancel);
    weighByShares(model, lessons);
    return model;
}

/// The strokes of each class are dealt out in turn. A class's only stroke is in no fold.
class StrokeFolds {
public:
    static constexpr int count = 3;

    explicit StrokeFolds(const Lessons& lessons)
    {
        for (std::size_t lesson = 0; lesson < lessons.size(); ++lesson) {
            for (const TaughtPixel& example : lessons[lesson]->examples) {
                if (example.stroke != TaughtPixel::noStroke && !folds_.contains({lesson, example.stroke})) {
                    folds_[{lesson, example.stroke}] = strokesOfClass_[example.id]++ % count;
                }
            }
        }
    }

    bool holds(int fold, std::size_t lesson, const TaughtPixel& example) const
    {
        return example.stroke != TaughtPixel::noStroke && strokesOfClass_.at(example.id) > 1 &&
               folds_.at({lesson, example.stroke}) == fold;
    }

private:
    std::map<std::pair<std::size_t, int>, int> folds_;
    std::map<ClassId, int> strokesOfClass_;
};

} // namespace

TaughtModel learn(const Lessons& lessons, Light light, const std::stop_token& cancel)
{
    TaughtModel model = modelOf(ExamplePool(lessons), lessons, light, cancel);
    for (std::size_t index = 0; index < lessons.size() && !model.isEmpty(); ++index) {
        model.usualDoubt += meanDoubt(model, lessons[index]->anywhere) / static_cast<double>(lessons.size());
    }
    return model;
}

std::optional<double> HeldOutAccuracy::mean() const
{
    const double sum = std::ranges::fold_left(ofClass | std::views::values, 0.0, std::plus());
    return ofClass.empty() ? std::nullopt : std::optional(sum / static_cast<double>(ofClass.size()));
}

HeldOutAccuracy heldOutAccuracy(const Lessons& lessons, Light light, const std::stop_token& cancel)
{
    const StrokeFolds folds(lessons);
    HeldOutAccuracy accuracy;
    std::map<ClassId, double> tested;
    for (int fold = 0; fold < StrokeFolds::count; ++fold) {
        const ExamplePool rest(lessons, [&](std::size_t lesson, const TaughtPixel& example) {
            return !folds.holds(fold, lesson, example);
        });
        const TaughtModel model = modelOf(rest, lessons, light, cancel);
        for (std::size_t lesson = 0; lesson < lessons.size() && !model.isEmpty(); ++lesson) {
            const std::vector<int> found = bestClasses(model, lessons[lesson]->descriptions);
            for (const auto& [example, index] : std::views::zip(lessons[lesson]->examples, found)) {
                if (folds.holds(fold, lesson, example)) {
                    tested[example.id] += example.weight;
                    accuracy.ofClass[example.id] += model.classes[index] == example.id ? example.weight : 0;
                }
            }
        }
    }
    for (auto& [id, right] : accuracy.ofClass) {
        right /= tested.at(id);
    }
    return accuracy;
}

} // namespace swarmseg
