#include "core/engine/optimizers/ant_world.h"

#include <bit>
#include <ranges>
#include <set>
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <utility>

namespace swarmseg {

namespace {

/// `amount` or 0, without a branch, so that the loops over trails are vectorised.
float keptIf(bool keep, float amount)
{
    return std::bit_cast<float>(std::bit_cast<int>(amount) & -static_cast<int>(keep));
}

} // namespace

/// Adds up counts by key, and is emptied in the time that it took to fill.
class AntWorld::Tally {
public:
    explicit Tally(std::size_t keys) : times_(keys) {}

    void add(int key, int times)
    {
        if (times_[key] == 0) {
            touched_.push_back(key);
        }
        times_[key] += times;
    }

    void add(std::span<const Count> counts, int sign)
    {
        for (const Count count : counts) {
            add(count.key, sign * count.times);
        }
    }

    /// No fewer than the keys that `drain` gives.
    std::size_t size() const { return touched_.size(); }
    int operator[](int key) const { return times_[key]; }

    template <typename Use>
    void drain(const Use& use)
    {
        for (const int key : touched_) {
            if (const int times = std::exchange(times_[key], 0); times != 0) {
                use(Count{key, times});
            }
        }
        touched_.clear();
    }

private:
    std::vector<int> times_;
    std::vector<int> touched_;
};

AntWorld::AntWorld(const Centres& nodes, const Rules& rules)
    : rules_(rules),
      values_(nodes.round().cast<int>()),
      colonyCount_(static_cast<int>(nodes.size())),
      countsByTick_(rules.memory + static_cast<int>(rules.edgeLength) + 2)
{
    connect(nodes);
    nameFeatures();
    pheromone_.setZero(std::ssize(edges_) * nodes.cols() * (2 * rules.range + 1));
    endValues_.resize(std::ssize(edges_), nodes.cols());
    for (int edge = 0; edge < endValues_.rows(); ++edge) {
        endValues_.row(edge) = values_.row(edges_[edge].to);
    }
    for (int colony = 0; colony < colonyCount_; ++colony) {
        const auto [node, dimension] = std::div(colony, static_cast<int>(nodes.cols()));
        const auto feature =
            std::ranges::lower_bound(features_, std::pair(dimension, values_(node, dimension)));
        Ant ant{node, dimension, colony, node};
        ant.features = {colonyCount_ + static_cast<int>(feature - features_.begin())};
        if (firstEdge_[node] == firstEdge_[node + 1]) { // It can never act.
            ant.arrivesAt = 0;
            ant.depositing = false;
        }
        ants_.insert(ants_.end(), rules.antsEach, ant);
    }
}

void AntWorld::connect(const Centres& nodes)
{
    constexpr std::size_t mostPicks = 20; // Without a cap, a photo's graph is too dense for colonies to form.
    const int count = static_cast<int>(nodes.rows());
    const auto distance = [&](int a, int b) {
        return std::sqrt((nodes.row(a) - nodes.row(b)).square().mean());
    };
    std::vector<std::set<int>> neighbours(count);
    for (int a = 0; a < count; ++a) {
        std::vector<std::pair<float, int>> inReach;
        for (int b = 0; b < count; ++b) {
            if (const float apart = distance(a, b); a != b && apart <= rules_.edgeLength) {
                inReach.emplace_back(apart, b);
            }
        }
        std::ranges::sort(inReach);
        for (const auto& [apart, b] : std::span(inReach).first(std::min(mostPicks, inReach.size()))) {
            neighbours[a].insert(b);
            neighbours[b].insert(a);
        }
    }
    firstEdge_ = {0};
    for (const auto& each : neighbours) {
        firstEdge_.push_back(firstEdge_.back() + static_cast<int>(each.size()));
    }
    for (int a = 0; a < count; ++a) {
        for (const int b : neighbours[a]) {
            const auto back =
                firstEdge_[b] + static_cast<int>(std::distance(neighbours[b].begin(), neighbours[b].find(a)));
            edges_.push_back({b, back, std::max(1, static_cast<int>(std::ceil(distance(a, b))))});
        }
    }
}

void AntWorld::nameFeatures()
{
    std::set<std::pair<int, int>> distinct;
    for (int dimension = 0; dimension < values_.cols(); ++dimension) {
        for (const int value : values_.col(dimension)) {
            distinct.emplace(dimension, value);
        }
    }
    features_.assign(distinct.begin(), distinct.end());
}

bool AntWorld::matches(const Ant& ant) const
{
    return std::ranges::all_of(ant.features, [&](int feature) {
        return std::abs(values_(ant.node, dimensionOf(feature)) - valueOf(feature)) <= rules_.range;
    });
}

/// For each edge, the trail of the value that is `offset` from the one at its end.
float* AntWorld::trails(int dimension, int offset)
{
    return &pheromone_[(dimension * (2 * rules_.range + 1) + rules_.range + offset) * std::ssize(edges_)];
}

void AntWorld::tick(Random& random)
{
    ++now_;
    for (float& amount : std::span(pheromone_.data(), pheromone_.size())) {
        const float faded = amount * (1 - rules_.evaporation);
        amount = keptIf(faded >= 1, faded);
    }
    std::vector<std::pair<Ant*, double>> arrivals;
    for (Ant& ant : ants_) {
        if (ant.arrivesAt == now_) {
            arrive(ant);
            arrivals.emplace_back(&ant, random.uniform());
        }
    }
    if (now_ > 1) {
        recordMeetings();
    }
    // From here on an ant reads only what is frozen, and has its draw already.
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, arrivals.size(), 256), [&](const auto& some) {
        Tally tally(colonyCount_ + features_.size());
        for (const auto& [ant, draw] : std::span(arrivals).subspan(some.begin(), some.size())) {
            learn(*ant, tally);
            leave(*ant, draw);
        }
    });
}

/// The trail points back to the node that matched.
void AntWorld::arrive(Ant& ant)
{
    if (ant.edge < 0) {
        return;
    }
    const Edge& edge = edges_[ant.edge];
    if (ant.depositing) {
        for (const int feature : ant.features) {
            const int dimension = dimensionOf(feature);
            float& trail = trails(dimension, valueOf(feature) - values_(ant.node, dimension))[edge.back];
            trail = std::min(rules_.mostDeposits * rules_.deposit, trail + rules_.deposit);
        }
    }
    ant.node = edge.to;
    ant.depositing = matches(ant);
}

/// Counts once for each node what is visible there, instead of once for each pair of ants.
void AntWorld::recordMeetings()
{
    std::vector<Ant*> visible;
    std::size_t room = 0;
    for (Ant& ant : ants_) {
        if (ant.depositing && (ant.arrivesAt == now_ || now_ - ant.leftAt <= rules_.visibility)) {
            visible.push_back(&ant);
            room += 1 + ant.features.size();
        }
    }
    std::vector<int> ends(values_.rows() + 1);
    for (const Ant* ant : visible) {
        ++ends[ant->node + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<Ant*> byNode(visible.size());
    for (Ant* ant : visible) {
        byNode[ends[ant->node]++] = ant;
    }

    std::vector<Count>& counts = countsByTick_[now_ % countsByTick_.size()];
    counts.clear();
    counts.reserve(room); // So that the spans into it stay valid.
    Tally tally(colonyCount_ + features_.size());
    int start = 0;
    for (const int end : ends) {
        const auto here = std::span(byNode).subspan(start, end - start);
        start = end;
        for (const Ant* ant : here) {
            tally.add(ant->colony, 1);
            std::ranges::for_each(ant->features, [&](int feature) { tally.add(feature, 1); });
        }
        const std::size_t first = counts.size();
        tally.drain([&](Count count) { counts.push_back(count); });
        for (Ant* ant : here) {
            if (ant->arrivesAt == now_ && here.size() > 1) {
                ant->memory.push_back({now_, std::span(counts).subspan(first), ant->colony, ant->features});
            }
        }
    }
}

void AntWorld::learn(Ant& ant, Tally& tally) const
{
    const auto kept = std::ranges::find_if(
        ant.memory, [&](const Meeting& meeting) { return meeting.tick > now_ - rules_.memory; });
    const bool metNow = !ant.memory.empty() && ant.memory.back().tick == now_;
    if (kept == ant.memory.begin() && !metNow) {
        return;
    }
    tally.add(ant.met, 1);
    const auto add = [&](const Meeting& meeting, int sign) {
        tally.add(meeting.all, sign);
        tally.add(meeting.ownColony, -sign);
        for (const int feature : meeting.ownFeatures) {
            tally.add(feature, -sign);
        }
    };
    if (metNow) {
        add(ant.memory.back(), 1);
    }
    std::for_each(ant.memory.begin(), kept, [&](const Meeting& meeting) { add(meeting, -1); });
    ant.memory.erase(ant.memory.begin(), kept);
    ant.met.clear();
    ant.met.reserve(tally.size()); // Doubling would leave much of it unused.

    const int ownColonyMet = tally[ant.colony];
    Count colony{};
    std::vector<Count> features(values_.cols());
    tally.drain([&](Count count) {
        ant.met.push_back(count);
        if (count.times <= std::min(rules_.featureThreshold, rules_.colonyThreshold)) {
            return;
        }
        Count& most = count.key < colonyCount_ ? colony : features[dimensionOf(count.key)];
        if (std::pair(count.times, most.key) > std::pair(most.times, count.key)) {
            most = count;
        }
    });
    ant.features.resize(1);
    for (int dimension = 0; dimension < values_.cols(); ++dimension) {
        if (dimension != ant.base && features[dimension].times > rules_.featureThreshold) {
            ant.features.push_back(features[dimension].key);
        }
    }
    if (colony.times > std::max(rules_.colonyThreshold, ownColonyMet)) {
        ant.colony = colony.key;
    }
}

void AntWorld::leave(Ant& ant, double draw)
{
    const int first = firstEdge_[ant.node];
    const int degree = firstEdge_[ant.node + 1] - first;
    const int barred = ant.edge >= 0 && degree > 1 ? edges_[ant.edge].back - first : degree;
    const int choices = barred < degree ? degree - 1 : degree;
    const auto edgeOf = [&](int choice) { return first + choice + (choice >= barred ? 1 : 0); };

    std::vector<float> scents(degree);
    const int range = rules_.range;
    for (const int feature : ant.features) {
        const auto [dimension, value] = features_[feature - colonyCount_];
        const int* ends = &endValues_(first, dimension);
        for (int offset = -range; offset <= range; ++offset) {
            const float* trail = trails(dimension, offset) + first;
            float* scent = scents.data();
            for (int edge = 0; edge < degree; ++edge) {
                scent[edge] += keptIf(std::abs(ends[edge] + offset - value) <= range, trail[edge]);
            }
        }
    }
    if (barred < degree) {
        scents.erase(scents.begin() + barred);
    }
    const double total = std::reduce(scents.begin(), scents.end(), 0.0);
    const double floor = total > 0 ? rules_.residual * total / choices : 1;
    double left = draw * (total + floor * choices) - scents[0] - floor;
    int choice = 0;
    while (left >= 0 && choice + 1 < choices) {
        left -= scents[++choice] + floor;
    }
    ant.edge = edgeOf(choice);
    ant.depositing = matches(ant);
    ant.leftAt = now_;
    ant.arrivesAt = now_ + edges_[ant.edge].ticks;
}

std::vector<Scent> AntWorld::scents() const
{
    Eigen::ArrayXf sums = Eigen::ArrayXf::Zero(values_.rows());
    for (Eigen::Index trail = 0; trail < pheromone_.size(); ++trail) {
        sums[edges_[trail % edges_.size()].to] += pheromone_[trail];
    }
    sums /= std::max(1.0F, sums.maxCoeff());
    return {std::from_range, sums | std::views::transform([](float share) { return Scent{share}; })};
}

Agent AntWorld::colonies(std::span<const double> nodeWeights) const
{
    Eigen::ArrayXd masses = Eigen::ArrayXd::Zero(colonyCount_);
    Centres sums = Centres::Zero(colonyCount_, values_.cols());
    Centres carriers = sums;
    for (const Ant& ant : ants_) {
        const double weight = nodeWeights[ant.birthplace];
        masses[ant.colony] += weight;
        for (const int feature : ant.features) {
            sums(ant.colony, dimensionOf(feature)) += static_cast<float>(weight * valueOf(feature));
            carriers(ant.colony, dimensionOf(feature)) += static_cast<float>(weight);
        }
    }
    std::vector<int> order(colonyCount_);
    std::ranges::iota(order, 0);
    std::erase_if(order, [&](int colony) { return masses[colony] == 0; });
    std::ranges::stable_sort(order, std::greater(), [&](int colony) { return masses[colony]; });
    const Centres centres = (carriers > 0).select(sums / carriers, 0);
    return {.centres = centres(order, allIndices), .weights = masses(order)};
}

} // namespace swarmseg
