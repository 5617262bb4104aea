#pragma once

#include "core/engine/teaching/example_pool.h"
#include "core/engine/teaching/taught_model.h"

#include <stop_token>

namespace swarmseg {

/// A model that takes all classes to be equally common. The pool needs two or more. The same pool gives the
/// same model on any number of threads.
TaughtModel trainNetwork(const ExamplePool& pool, bool allowsForLight, const std::stop_token& cancel);

} // namespace swarmseg
