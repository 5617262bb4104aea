#include "core/engine/selection/min_cut.h"

#include <maxflow.h>

#include <utility>

namespace swarmseg {

MinCut::MinCut(int nodes, int expectedEdges)
    : graph_(std::make_unique<Graph>(nodes, expectedEdges,
                                     [](const char* /*message*/) { throw std::bad_alloc(); }))
{
    graph_->add_node(std::max(nodes, 1));
}

MinCut::~MinCut() = default;

void MinCut::link(int first, int second, float strength)
{
    graph_->add_edge(first, second, strength, strength);
}

void MinCut::pull(int node, float gain)
{
    graph_->add_tweights(node, gain, 0);
}

void MinCut::solve()
{
    graph_->maxflow();
}

bool MinCut::isTaken(int node) const
{
    return graph_->what_segment(node, Graph::SINK) == Graph::SOURCE;
}

} // namespace swarmseg
