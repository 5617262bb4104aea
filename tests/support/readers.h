#pragma once

#include <QByteArray>

namespace swarmseg::test {

/// Hands the content to each reader of text files, and uses what they accept. Returns how many did. Anything
/// thrown but a message for the user is a fault.
int feedToReaders(const QByteArray& content);

} // namespace swarmseg::test
