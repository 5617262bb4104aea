#pragma once

#include <memory>

namespace maxflow {
template <typename, typename, typename>
class Graph;
}

namespace swarmseg {

/// Parts the nodes of a graph into those that are taken and the rest, at the least cost: by the algorithm of
/// Boykov and Kolmogorov (2004), from their library.
class MinCut {
public:
    /// A pull that nothing outweighs.
    static constexpr float forced = 1e7F;

    MinCut(int nodes, int expectedEdges);
    MinCut(const MinCut&) = delete;
    MinCut& operator=(const MinCut&) = delete;
    ~MinCut();

    /// Parting these two costs `strength`.
    void link(int first, int second, float strength);
    /// Taking the node gains `gain` more, which may be negative.
    void pull(int node, float gain);

    void solve();
    bool isTaken(int node) const;

private:
    using Graph = maxflow::Graph<float, float, float>;

    std::unique_ptr<Graph> graph_;
};

} // namespace swarmseg
