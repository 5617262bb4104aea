#pragma once

#include <filesystem>
#include <stdexcept>
#include <stop_token>
#include <string>

namespace swarmseg {

/// An input or output failed. The message is a whole sentence for the user.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    Failure(const std::string& action, const std::filesystem::path& file, const std::string& cause)
        : std::runtime_error("Cannot " + action + " \"" + file.string() + "\": " + cause + ".")
    {
    }
};

/// Why a file cannot be used, as the end of a sentence. Whoever knows the file's name makes it a `Failure`.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A setting is unknown or out of range. The message names it and what is allowed.
class InvalidSetting : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

/// Unwinds work whose result nobody wants any more.
class Cancelled : public std::exception {};

inline void throwIfCancelled(const std::stop_token& cancel)
{
    if (cancel.stop_requested()) {
        throw Cancelled();
    }
}

/// What to tell the user about an exception.
inline std::string messageOf(const std::exception& error)
{
    const bool outOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    return outOfMemory ? "There is not enough memory for this." : error.what();
}

/// For a handler around one file among many: what went wrong with it, whatever was thrown. Passes `Cancelled`
/// and `InvalidSetting` on, since they concern all the files.
inline std::string currentFailure(const std::string& action, const std::filesystem::path& file)
{
    try {
        throw;
    } catch (const Cancelled&) {
        throw;
    } catch (const InvalidSetting&) {
        throw;
    } catch (const Failure& failure) {
        return failure.what();
    } catch (const std::bad_alloc&) {
        return Failure(action, file, "there is not enough memory for it").what();
    } catch (const std::exception& error) {
        return Failure(action, file, error.what()).what();
    }
}

} // namespace swarmseg
