#pragma once

#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <string>
#include <string_view>

namespace wolf::knowledge {

// Whether the name says that it holds keys or passwords, of which no filter knows every form.
inline bool is_secret_file(std::string_view path) {
  const std::string name = text::lower(platform::file_name_of(path));
  const std::string_view extension = std::string_view(name).substr(name.rfind('.') + 1);
  return name.starts_with(".env.") ||
         text::is_listed(name,
                         "id_rsa id_dsa id_ecdsa id_ed25519 credentials .netrc .pgpass .htpasswd "
                         ".npmrc .pypirc .git-credentials") ||
         (extension.size() < name.size() &&
          text::is_listed(extension,
                          "env pem key p8 p12 pfx keystore jks crt cer der asc gpg pgp ppk kdbx"));
}

} // namespace wolf::knowledge
