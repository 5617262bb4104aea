#include "core/engine/teaching/example_pool.h"

#include <map>

namespace swarmseg {
namespace {

struct PooledExample {
    const float* description;
    double weight;
};

using PooledByClass = std::map<ClassId, std::vector<PooledExample>>;

double totalWeight(const std::vector<PooledExample>& examples)
{
    return std::transform_reduce(examples.begin(), examples.end(), 0.0, std::plus(),
                                 std::mem_fn(&PooledExample::weight));
}

/// That many draws, in proportion to the weights and without chance.
std::vector<const float*> resampled(const std::vector<PooledExample>& examples, int count)
{
    const double step = totalWeight(examples) / count;
    std::vector<const float*> draws;
    double reached = step / 2;
    for (const PooledExample& example : examples) {
        reached += example.weight;
        draws.resize(std::min(static_cast<int>(reached / step), count), example.description);
    }
    draws.resize(count, examples.back().description);
    return draws;
}

/// An example of the start goes if the painted one that is most like it is close, and of another class. Or
/// the thousands of the start would outvote the stroke that corrects them.
void dropContradicted(PooledByClass& start, const PooledByClass& painted, DescriptionLayout layout)
{
    constexpr int comparedOfClass = 96;
    constexpr float closeness = 0.12F; // In each channel: about a third of a stop.

    const auto colorOf = [&](const float* description) {
        return Eigen::VectorXf::Map(description + layout.start(Cue::Smoothed), layout.channels.count);
    };
    std::vector<ClassId> ids;
    Eigen::MatrixXf colors(comparedOfClass * painted.size(), layout.channels.count);
    for (const auto& [id, examples] : painted) {
        for (const float* description : resampled(examples, comparedOfClass)) {
            colors.row(std::ssize(ids)) = colorOf(description);
            ids.push_back(id);
        }
    }
    const Eigen::VectorXf norms = colors.rowwise().squaredNorm();
    const float reach = closeness * closeness * static_cast<float>(layout.channels.count);
    Eigen::VectorXf distances;
    for (auto& [id, examples] : start) {
        std::erase_if(examples, [&](const PooledExample& example) {
            const auto color = colorOf(example.description);
            distances.noalias() = colors * color;
            Eigen::Index nearest = 0;
            return (norms - 2 * distances).minCoeff(&nearest) + color.squaredNorm() < reach &&
                   ids[nearest] != id;
        });
    }
}

} // namespace

ExamplePool::ExamplePool(const Lessons& lessons, const Filter& isUsed)
    : layout_{lessons.empty() ? Channels() : lessons.front()->channels}
{
    PooledByClass byClass;
    PooledByClass start;
    for (std::size_t lesson = 0; lesson < lessons.size(); ++lesson) {
        for (Eigen::Index column = 0; const TaughtPixel& example : lessons[lesson]->examples) {
            const float* description = lessons[lesson]->descriptions.col(column++).data();
            if (!isUsed || isUsed(lesson, example)) {
                (example.stroke == TaughtPixel::noStroke ? start : byClass)[example.id].push_back(
                    {description, example.weight});
            }
        }
    }
    if (!start.empty() && !byClass.empty()) {
        dropContradicted(start, byClass, layout_);
    }
    for (const auto& [id, examples] : start) {
        // What is left of a class's start weighs as much as its strokes.
        const double weight = byClass.contains(id) ? totalWeight(byClass.at(id)) : 1;
        for (const PooledExample& example : examples) {
            byClass[id].push_back({example.description, weight / static_cast<double>(examples.size())});
        }
    }
    for (const auto& [id, examples] : byClass) {
        classes_.push_back(id);
        draws_.push_back(resampled(examples, drawsOfClass));
    }
}

} // namespace swarmseg
