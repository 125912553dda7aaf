// Boost.JSON's implementation, compiled once and apart from code that changes.
#include <boost/json/src.hpp>
