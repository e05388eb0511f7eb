// A few lines that pull in megabytes of templates, for the benchmark's large modules.
#include <map>
#include <regex>
#include <string>

std::map<std::string, int> count_words(const std::string &text) {
  static const std::regex word("[a-z]+");
  std::map<std::string, int> counts;
  for (std::sregex_iterator at(text.begin(), text.end(), word), end; at != end; ++at)
    counts[at->str()]++;
  return counts;
}
