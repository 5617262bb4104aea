#pragma once

#include "core/engine/optimizers/agent.h"
#include "core/engine/optimizers/random.h"
#include "core/engine/optimizers/recording.h"

namespace swarmseg {

/// MPACA's ants on their graph. See mpaca.cpp.
class AntWorld {
public:
    struct Rules {
        double edgeLength;    ///< L, in steps.
        int antsEach;         ///< C, for each node and dimension.
        int range;            ///< R, in steps.
        float deposit;        ///< Q
        float evaporation;    ///< rho
        float mostDeposits;   ///< M
        float residual;       ///< r, as a share.
        int featureThreshold; ///< Encounters.
        int colonyThreshold;
        int visibility; ///< V, in ticks.
        int memory;     ///< W, in ticks.
    };

    /// `nodes` are measured in steps.
    AntWorld(const Centres& nodes, const Rules& rules);

    void tick(Random& random);

    /// Heaviest first. An ant weighs as much as the node that it was born on.
    Agent colonies(std::span<const double> nodeWeights) const;
    /// For each node, the pheromone on the edges that lead to it, as a share of the most that any has.
    std::vector<Scent> scents() const;

private:
    struct Edge {
        int to;
        int back; ///< The edge in the other direction.
        int ticks;
    };

    /// How often a colony or a feature was met. Colonies and features share one range of keys.
    struct Count {
        int key;
        int times;
    };

    /// All that was visible at a node at one tick, and the ant's own part in that.
    struct Meeting {
        int tick;
        std::span<const Count> all;
        int ownColony;
        std::vector<int> ownFeatures;
    };

    struct Ant {
        int birthplace;
        int base; ///< The dimension of the feature that it keeps for life.
        int colony;
        int node;      ///< Where it last was.
        int edge = -1; ///< What it is on, or has just come along.
        int leftAt = 0;
        int arrivesAt = 1;
        bool depositing = true;
        std::vector<int> features = {}; ///< Their keys.
        std::vector<Meeting> memory = {};
        std::vector<Count> met = {}; ///< The sum of its memory.
    };

    class Tally;

    void connect(const Centres& nodes);
    void nameFeatures();
    int dimensionOf(int feature) const { return features_[feature - colonyCount_].first; }
    int valueOf(int feature) const { return features_[feature - colonyCount_].second; }
    bool matches(const Ant& ant) const;
    float* trails(int dimension, int offset);

    void arrive(Ant& ant);
    void recordMeetings();
    void learn(Ant& ant, Tally& tally) const;
    void leave(Ant& ant, double draw);

    Rules rules_;
    Eigen::Array<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> values_; ///< Of each node.
    int colonyCount_;
    std::vector<std::pair<int, int>> features_; ///< Dimension and value, in order.
    std::vector<Edge> edges_;
    std::vector<int> firstEdge_; ///< Of each node, and the end.
    Eigen::ArrayXf pheromone_;   ///< By dimension, offset from the value at the edge's end, and edge.
    Eigen::ArrayXXi endValues_;  ///< By edge and dimension.
    std::vector<Ant> ants_;
    std::vector<std::vector<Count>> countsByTick_; ///< A ring; an ant may cross an edge before it forgets.
    int now_ = 0;
};

} // namespace swarmseg
